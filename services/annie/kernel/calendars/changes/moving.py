"""Moving an event in words. Promises and reminders are moved with the same verbs."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from annie.core.errors import Unavailable
from annie.core.wire.calendar import CalendarEvent
from annie.core.words import folded_text
from annie.kernel.calendars.changes.approving import Approving
from annie.kernel.calendars.changes.finding import events_meant, events_named
from annie.kernel.calendars.changes.move_orders import Move, read_destination, read_move
from annie.kernel.calendars.changes.planner import Planner
from annie.kernel.calendars.changes.questions import Question, leave_open
from annie.kernel.calendars.wording import numbered, one_event
from annie.kernel.conversation.turns import last_reply
from annie.kernel.intents.politeness import bare_order
from annie.kernel.intents.registry import Reply
from annie.kernel.parts import Parts
from annie.kernel.promises.references import described_by, pointed_at, pointed_in_chat
from annie.kernel.queue.job import Job

_NAMES_AN_EVENT = re.compile(r"(?i)\b(?:calendar|diary|event|appointment|meeting)\b")
_NAMES_ANOTHER_THING = re.compile(
    r"(?i)\b(?:promise|reminder|alarm|task|draft|digest|quiet hour)s?\b"
    r"|^(?:the |my )?(?:morning |evening |daily )?(?:briefing|reflection)s?(?: time)?$"
)
_PLAINLY_MOVES = re.compile(r"(?i)(?:move|reschedule|postpone)\b")


class Moving:
    def __init__(self, parts: Parts, planner: Planner, approving: Approving) -> None:
        self._parts, self._planner, self._approving = parts, planner, approving
        self._agenda = planner.agenda

    async def order(self, job: Job) -> Reply | None:
        move = read_move(job.message, now := self._planner.now(job))
        if not move or _NAMES_ANOTHER_THING.search(move.event):
            return None
        if not await self._agenda.is_connected():
            return None
        reference = folded_text(move.event)
        if reference in ("it", "that") and (amended := await self._approving.amend(move, job)):
            return amended
        if (pointed := await pointed_in_chat(reference, self._parts.pool, job)) is not None:
            return await self._move_listed(pointed, move, job)
        is_explicit = _NAMES_AN_EVENT.search(job.message) is not None
        if not is_explicit and (promises := await self._promises(reference, job)):
            last = await last_reply(self._parts.pool, job.session)
            is_shown = last is not None and not {*promises}.isdisjoint(last.items)
            if is_shown or not await events_meant(self._agenda, move.event, now):
                return None
            both = f"“{move.event} event” or “{move.event} promise”"
            return Reply(f"The event or the promise? Say it again with {both}.")
        unchecked = await self._planner.refresh()
        if events := await events_meant(self._agenda, move.event, now, await self._goal(move, now)):
            return await self._move(events, move, job, unchecked)
        if not (is_explicit or (move.says_when and _PLAINLY_MOVES.match(bare_order(job.message)))):
            return None
        if (
            not (is_explicit or re.search(r"(?i) (?:to|until|till|for) ", bare_order(job.message)))
            and move.to
        ):
            return None  # "Move the car before the sweepers come."
        unread = "".join(f" I couldn't read “{name}” just now." for name in unchecked)
        return Reply(f"I found nothing like “{move.event}” in your calendar to move.{unread}")

    async def answer_event(self, known: Question, job: Job) -> Reply | None:
        assert known.move
        said = bare_order(job.message)
        chosen = pointed_at(folded_text(said), known.choices)
        if not chosen:
            meant = await events_meant(self._agenda, said, self._planner.now(job))
            chosen = [one.id for one in meant if one.id in known.choices]
        return await self._move_listed(chosen, known.move, job)

    async def answer_destination(self, known: Question, job: Job) -> Reply | None:
        move = read_destination(bare_order(job.message), self._planner.now(job))
        return await self._move_listed(known.choices, move, job) if move else None

    async def _move_listed(self, ids: Sequence[str], move: Move, job: Job) -> Reply | None:
        """None unless they are events."""
        if not any([await self._agenda.event(one) for one in ids]):
            return None
        unchecked = await self._planner.refresh()
        if not (events := [event for one in ids if (event := await self._agenda.event(one))]):
            return Reply("That is no longer in your calendar.")
        return await self._move(events, move, job, unchecked)

    async def _move(
        self, events: list[CalendarEvent], move: Move, job: Job, unchecked: list[str]
    ) -> Reply:
        pool, now, zone = self._parts.pool, self._planner.now(job), self._agenda.zone
        if len(events) > 1:
            asking = numbered("Which one?", events, None, now, zone)
            await leave_open(pool, job, Question("event", tuple(asking.items), move=move))
            return asking
        [event] = events
        if plan := await self._planner.move(event, move, job):
            return await self._approving.begin(plan, job, unchecked)
        await leave_open(pool, job, Question("destination", (event.id,)))
        return Reply(f"{one_event(event, now, zone)} To which day, or time?", items=[event.id])

    async def _goal(self, move: Move, now: datetime) -> str:
        """Where it is to go, as a time, which tells which one of a series is meant."""
        beside = move.beside(now)
        others = await events_named(self._agenda, beside[1], now) if beside else []
        return f"{others[0].start:%Y-%m-%d at %H:%M}" if others else move.to

    async def _promises(self, reference: str, job: Job) -> list[str]:
        with suppress(Unavailable):
            held = await self._parts.desk.open(job.asked_at)
            return described_by(reference, {p.id: f"{p.what} {p.with_ or ''}" for p in held})
        return []
