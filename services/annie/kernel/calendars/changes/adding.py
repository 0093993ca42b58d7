"""Adding an event in words."""

import re
from dataclasses import replace

from annie.core.words import folded_text
from annie.kernel.calendars.changes.add_orders import needs_an_hour, read_addition, slot_for
from annie.kernel.calendars.changes.approving import Approving
from annie.kernel.calendars.changes.choosing import calendars_meant, called_so, named
from annie.kernel.calendars.changes.planner import NO_CALENDAR, Planner
from annie.kernel.calendars.changes.questions import Question, leave_open
from annie.kernel.intents.politeness import bare_order
from annie.kernel.intents.registry import Reply
from annie.kernel.parts import Parts
from annie.kernel.promises.references import pointed_at
from annie.kernel.queue.job import Job

_NAMES_NOTHING = ("", "it", "this", "that", "them", "these", "those", "something")
_WHAT = "Say what it is, as in “put dinner with Sam in my calendar on Friday at 7”."
_ALL_DAY = re.compile(r"(?i)\bdays?\b")


class Adding:
    def __init__(self, parts: Parts, planner: Planner, approving: Approving) -> None:
        self._parts, self._planner, self._approving = parts, planner, approving

    async def order(self, job: Job) -> Reply | None:
        if not (order := read_addition(job.message, now := self._planner.now(job))):
            return None
        if not await self._planner.agenda.is_connected():
            # A skill or another tool may keep the owner's calendar.
            return (
                Reply(NO_CALENDAR) if order.names_a_calendar and not self._has_a_model() else None
            )
        title, slot = order.read(now)
        if title.lower() in _NAMES_NOTHING:
            return None if self._has_a_model() else Reply(_WHAT)
        known = Question("time", title=title, slot=slot, calendar=order.calendar)
        if slot is None:
            return await self._ask(known, "On which day, and at what time?", job)
        is_one_day = slot.all_day and (slot.end - slot.start).days < 2
        if is_one_day and needs_an_hour(title) and not _ALL_DAY.search(job.message):
            return await self._ask(known, "At what time? Or say “all day”.", job)
        return await self._add(known, job)

    async def answer_time(self, known: Question, job: Job) -> Reply | None:
        now = self._planner.now(job)
        day = known.slot.days(now.tzinfo)[0] if known.slot else None
        slot = slot_for(known.title, bare_order(job.message), now, day)
        return await self._add(replace(known, slot=slot), job) if slot else None

    async def answer_calendar(self, known: Question, job: Job) -> Reply | None:
        said = folded_text(bare_order(job.message))
        offered = [one for one in await self._planner.agenda.calendars() if one.id in known.choices]
        chosen = pointed_at(said, known.choices) or [one.id for one in called_so(said, offered)]
        return await self._add(replace(known, choices=tuple(chosen)), job) if chosen else None

    async def _add(self, known: Question, job: Job) -> Reply:
        slot = known.slot
        assert slot
        unchecked = await self._planner.refresh()
        every = await self._planner.agenda.calendars()
        meant = [one for one in every if one.id in known.choices and one.writable]
        meant = meant or calendars_meant(known.calendar, every)
        if len(meant) > 1:
            known = replace(known, about="calendar", choices=tuple(one.id for one in meant))
            lines = (f"{number}. {named(one)}" for number, one in enumerate(meant, 1))
            return await self._ask(known, "\n".join(["In which calendar?", *lines]), job)
        plan = await self._planner.addition(known.title, slot, meant[0], job)
        return await self._approving.begin(plan, job, unchecked)

    async def _ask(self, question: Question, words: str, job: Job) -> Reply:
        await leave_open(self._parts.pool, job, question)
        return Reply(words)

    def _has_a_model(self) -> bool:
        return bool(self._parts.models.backends)
