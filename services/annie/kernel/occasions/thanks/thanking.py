"""Drafting a thank-you note, on request or after a yes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from annie.core.mail.outgoing import Addressee
from annie.core.wire.calendar import CalendarEvent
from annie.kernel.calendars.finding import stems_of
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.mail.replies.phrases.framing import framed
from annie.kernel.occasions.company import called, company, name_of
from annie.kernel.occasions.offers import Offer, Offers
from annie.kernel.occasions.thanks.notes import Occasion, note, occasion_of
from annie.kernel.occasions.thanks.orders import Order, read_order
from annie.kernel.occasions.thanks.prompter import SILENCED
from annie.kernel.occasions.writer import Note, Writer
from annie.kernel.parts import Parts
from annie.kernel.preferences import set_preference
from annie.kernel.queue.job import Job

_LOOKS_BACK = timedelta(days=7)
_NOTES = r"(?:(?:me )?(?:to write |about )?(?:any )?thank ?you(?: note)?s?)"
_TO_WHOM = "To whom? Say, for instance, “write a thank-you note to Priya for dinner”."


class Thanking:
    def __init__(self, parts: Parts) -> None:
        self._pool, self._agenda = parts.pool, parts.agenda
        self._offers, self._writer = Offers(parts), Writer(parts)

    def intents(self) -> list[Intent]:
        verbs = r"(?:write|draft|send|compose|prepare|do|e?mail)"
        offer = r"(?:offer|suggest)(?:ing)?"
        switches = [
            rf"(?P<off>stop|don't|do not|never) {offer} {_NOTES}(?: again| any ?more)?",
            rf"(?P<off>no more) {_NOTES}(?: offers)?",
            rf"(?:start |resume |you can )?{offer} {_NOTES} again",
        ]
        orders = [rf"(?:\S+ ){{0,5}}{verbs} .*\bthank.*", r"thank (?!you\b).+ for .+"]
        return [
            Intent("thanks_offers", switches, self._switch),
            Intent("thanks_write", orders, self._order, longest=1000),
        ]

    async def accept(self, offer: Offer, event: CalendarEvent, job: Job) -> Reply:
        await self._offers.keep(replace(offer, state="accepted"), job)
        occasion = occasion_of(event)
        return await self._write(occasion.hosts, occasion, Order(), offer.id, job)

    async def _switch(self, said: dict[str, str], _job: Job) -> str:
        await set_preference(self._pool, SILENCED, is_off := bool(said.get("off")))
        if is_off:
            return "I'll offer no more thank-you notes. You can still ask for one."
        return "I'll offer a thank-you note now and then."

    async def _order(self, _said: dict[str, str], job: Job) -> Reply | None:
        if not (order := read_order(job.message)):
            return None
        for occasion in await self._occasions(order, job):
            people = called(order.who, company(occasion.event)) if order.who else occasion.hosts
            if people:
                return await self._write(people, occasion, order, job.task_id, job)
        if not order.who:
            return Reply(_TO_WHOM)
        return await self._write([Addressee("", order.who)], None, order, job.task_id, job)

    async def _occasions(self, order: Order, job: Job) -> list[Occasion]:
        """The latest first. A meeting counts only if the owner's words point at it."""
        now = job.asked_at.astimezone(self._agenda.zone)
        days, sought = order.days(now.date()), set(stems_of(order.matter()))
        events = [
            one
            for one in reversed(await self._agenda.between(now - _LOOKS_BACK, now))
            if (not days or one.start.date() in days) and sought <= set(stems_of(one.title))
        ]
        return [one for one in map(occasion_of, events) if one.kind or (days and not sought)]

    async def _write(
        self,
        people: Sequence[Addressee],
        occasion: Occasion | None,
        order: Order,
        key: str,
        job: Job,
    ) -> Reply:
        name = name_of(people[0]) if people else ""
        added = framed(f"saying {order.added}", name) if order.added else ""
        if occasion:
            words = note(occasion.thanks_for(job.asked_at, self._agenda.zone), occasion.kind, added)
        else:
            said = framed(f"thank them for {order.what}", name) if order.what else ""
            words = f"{said} {added}".strip() if said else note("", None, added)
        return await self._writer.write(people, Note(key, "Thank you", words), job)
