"""Holding the phone's reports against the calendar. A position is used at once, and never kept."""

from dataclasses import replace
from datetime import datetime, timedelta

from pydantic import TypeAdapter, ValidationError

from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.wire.calendar import CalendarEvent
from annie.core.wire.fields import Time, to_utc
from annie.core.wire.location import Punctuality, Whereabouts
from annie.kernel.occasions.company import company, names_of
from annie.kernel.occasions.lateness.estimates import (
    LOOKS_AHEAD,
    LOOKS_BACK,
    Estimate,
    by_arrival,
    by_position,
    expected_at,
    over_at,
)
from annie.kernel.occasions.lateness.travel import Point
from annie.kernel.occasions.lateness.words import arrival_in
from annie.kernel.occasions.offers import Offer, Offers
from annie.kernel.parts import Parts

_TIME = TypeAdapter[datetime](Time)
_LATE_FROM_MINUTES = 5
_MOST_UNTAKEN = 3
_BY_NAME_WITHIN = timedelta(hours=12)
_FRESH_FOR = timedelta(minutes=10)
_STAYS_FROM = timedelta(minutes=15)
"""Before its start. One who is there earlier may be passing by."""
_NO_EVENT = "There is no event that you could be on the way to in the next three hours."
_NO_PLACE = "No such event has coordinates. Send `arrives_at` or `minutes` instead."


class Lookout:
    def __init__(self, parts: Parts) -> None:
        self._clock, self._audit = parts.clock, parts.audit
        self._agenda, self._offers = parts.agenda, Offers(parts)

    async def report(self, report: Whereabouts) -> Punctuality:
        now = self._clock.now()
        at = min(to_utc(report.at, self._agenda.zone), now) if report.at else now
        arrives_at = self._arrival(report, at)
        if now - at > _FRESH_FOR:
            return Punctuality(reason="That is over ten minutes old, so it was not used.")
        events = await self.ahead(now, report.event)
        if arrives_at:
            clock = f"{arrives_at.astimezone(self._agenda.zone):%H:%M}"
            estimate = by_arrival(events, arrives_at, f"Your phone has you arriving at {clock}.")
        elif report.latitude is not None and report.longitude is not None:
            position = Point(report.latitude, report.longitude)
            estimate = by_position(events, position, report.accuracy or 0, at)
        else:
            estimate = None
        if estimate is None:
            is_unplaced = events and not arrives_at and not any(one.geo for one in events)
            return Punctuality(reason=_NO_PLACE if is_unplaced else _NO_EVENT)
        offered, reason = await self._notice(estimate, now)
        late = 0 if estimate.is_there else estimate.minutes_late
        return Punctuality(
            event=estimate.event.title, minutes_late=late, offered=offered, reason=reason
        )

    async def ahead(self, now: datetime, words: str = "") -> list[CalendarEvent]:
        """Without those at which the owner has been seen."""
        until = now + (_BY_NAME_WITHIN if words else LOOKS_AHEAD)
        events = await self._agenda.between(now - LOOKS_BACK, until)
        reached = {one.id for one in await self._offers.made("lateness") if one.state == "arrived"}
        return [
            one
            for one in expected_at(events, now, words)
            if self._offers.new("lateness", one).id not in reached and now < over_at(one)
        ]

    async def _notice(self, estimate: Estimate, now: datetime) -> tuple[bool, str]:
        offer = self._offers.new("lateness", estimate.event, arrives_at=estimate.arrives_at)
        is_late = not estimate.is_there and estimate.minutes_late >= _LATE_FROM_MINUTES
        if not is_late:
            await self._offers.withdraw(offer)
        if estimate.is_there:
            if estimate.event.start - now <= _STAYS_FROM:
                await self._offers.keep(replace(offer, state="arrived"))
            return False, "You are there."
        keeps = max(estimate.arrives_at - now, timedelta(minutes=5))
        if is_late and await self._is_unwanted(offer):
            return False, "You are late, but three of my offers have gone untaken lately."
        if is_late and await self._offers.make(offer, _offering(estimate), keeps):
            self._audit.glance(Creature.PELICAN).finish(
                "lateness", "offered", "The owner will be late, and is told once.", offer=offer.id
            )
            return True, f"You will be about {estimate.rounded()[0]} minutes late."
        if earlier := await self._offers.get(offer.id):
            await self._offers.keep(replace(earlier, arrives_at=estimate.arrives_at))
        return False, "I have already told you." if is_late else "You are on time."

    async def _is_unwanted(self, offer: Offer) -> bool:
        """The gate has no budget for these, and anyone can send an invitation."""
        made = {one.id: one for one in await self._offers.made("lateness")}
        untaken = [one for one in made.values() if one.state in ("offered", "declined")]
        return offer.id not in made and len(untaken) >= _MOST_UNTAKEN

    def _arrival(self, report: Whereabouts, at: datetime) -> datetime | None:
        if not (said := report.arrives_at):
            return None if report.minutes is None else at + timedelta(minutes=report.minutes)
        zone = self._agenda.zone
        try:
            found: datetime | None = to_utc(_TIME.validate_python(said), zone)
        except ValidationError:
            found = arrival_in(said, at.astimezone(zone))
        if found is None:
            raise Refused(422, "arrives_at: give ISO 8601, or a time within six hours, as 19:20.")
        if at - found > _FRESH_FOR:
            raise Refused(422, "arrives_at: that has passed. Is its offset right?")
        return found


def _offering(estimate: Estimate) -> str:
    event, (minutes, _) = estimate.event, estimate.rounded()
    people = company(event)
    return (
        f"It looks as if you'll be about {minutes} minutes late for “{event.title}” at "
        f"{event.start:%H:%M}. {estimate.grounds} Shall I draft a message to "
        f"{names_of(people) if people else 'whoever is waiting'}?"
    )
