"""Offering a thank-you note after an occasion, seldom."""

from datetime import datetime, timedelta

from annie.core.creatures import Creature
from annie.core.dates.saying import day_gone
from annie.core.ids import derived_id
from annie.kernel.occasions.company import names_of
from annie.kernel.occasions.offers import Offers
from annie.kernel.occasions.thanks.notes import Occasion, occasion_of
from annie.kernel.occasions.writer import Writer
from annie.kernel.parts import Parts
from annie.kernel.preferences import preference

SILENCED = "no_thank_you_offers"

_LOOKS_EVERY = timedelta(minutes=15)
_NOT_BEFORE, _NOT_AFTER = timedelta(hours=3), timedelta(days=2)
"""Since its end. A dinner outlasts its entry in the calendar."""
_APART, _APART_IF_UNWANTED = timedelta(days=7), timedelta(days=30)
_HAS_WRITTEN = """
    SELECT true FROM mail WHERE box = 'sent' AND arrived_at > $2
        AND content->'to' @> jsonb_build_array(jsonb_build_object('address', $1::text)) LIMIT 1
"""


class Prompter:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._accounts = parts, parts.accounts
        self._agenda = parts.agenda
        self._offers, self._writer = Offers(parts), Writer(parts)
        self._looked_at = parts.clock.now()

    async def step(self) -> None:
        now = self._parts.clock.now()
        if abs(now - self._looked_at) < _LOOKS_EVERY:
            return
        await self._offers.drop_old()
        if self._accounts.mail() and not await preference(self._parts.pool, SILENCED):
            await self._look(now)
        self._looked_at = now

    async def _look(self, now: datetime) -> None:
        made = await self._offers.made("thanks")
        is_unwanted = [one.state != "accepted" for one in made[:2]] == [True, True]
        if made and now - made[0].at < (_APART_IF_UNWANTED if is_unwanted else _APART):
            return
        for event in reversed(await self._agenda.between(now - _NOT_AFTER, now)):
            if event.recurrence_id or event.end > now - _NOT_BEFORE:
                continue
            occasion = occasion_of(event)
            hosts = [one for one in await self._writer.addressed(occasion.hosts) if one.address]
            if not hosts or not await self._is_owed(occasion, hosts[0].address):
                continue
            offer = self._offers.new("thanks", event, whom=derived_id(hosts[0].address))
            day = day_gone(event.start, now, self._agenda.zone)
            text = (
                f"“{event.title}” was {day}. Shall I draft a thank-you note to {names_of(hosts)}?"
            )
            is_new = offer.whom not in {one.whom for one in made}
            if is_new and await self._offers.make(offer, text, timedelta(days=1)):
                self._parts.audit.glance(Creature.PELICAN).finish(
                    "thanks", "offered", "An occasion has passed, with no note.", offer=offer.id
                )
                return

    async def _is_owed(self, occasion: Occasion, address: str) -> bool:
        """An interview that a colleague arranged is one that the owner conducted."""
        own = {one.address.lower().partition("@")[2] for one in self._accounts.mail()}
        if occasion.kind == "interview" and address.partition("@")[2] in own:
            return False
        return not await self._parts.pool.fetchval(_HAS_WRITTEN, address, occasion.event.start)
