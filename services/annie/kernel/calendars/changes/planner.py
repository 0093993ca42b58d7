"""Working a change out, checking every calendar for a clash, and making it."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.calendar import Calendar, CalendarEvent
from annie.kernel.accounts.watch import Watch
from annie.kernel.calendars.changes.move_orders import Move
from annie.kernel.calendars.changes.placing import slot_beside
from annie.kernel.calendars.changes.plans import Plan, remarks_on, warnings_of
from annie.kernel.calendars.changes.slots import Slot
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job
from annie.kernel.supervision.journal import open_journal
from annie.kernel.tools.tool import Concern

if TYPE_CHECKING:
    from annie.kernel.calendars.changes.server import Server

NO_CALENDAR = "No calendar is connected, so I changed nothing. Add one with `annie connect`."

_PATIENCE_SECONDS = 10
_CLEAR = "it changes your calendar. I checked every calendar, and nothing clashes"
_NOT_CLEAR = "it changes your calendar"


class Planner:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._store = parts.accounts
        self._watch = Watch(parts)
        self.agenda = parts.agenda
        self.turn = asyncio.Lock()
        """Held from the last look to the write, so that the second of two sees the first."""

    @cached_property
    def _server(self) -> "Server":
        from annie.kernel.calendars.changes.server import Server  # Slow to import.

        return Server(self._parts)

    def now(self, job: Job) -> datetime:
        return job.asked_at.astimezone(self.agenda.zone)

    async def refresh(self) -> list[str]:
        """Returns the accounts that could not be read."""
        began, names = self._parts.clock.now(), [one.name for one in self._store.calendars()]
        await self._watch.check(names, _PATIENCE_SECONDS)
        rows = await self._parts.pool.fetch(
            "SELECT name FROM accounts WHERE heard_at >= $1 "
            "EXCEPT SELECT account FROM account_troubles",
            began,
        )
        return [name for name in names if name not in {row["name"] for row in rows}]

    async def addition(self, title: str, slot: Slot, calendar: Calendar, job: Job) -> Plan:
        from annie.core.calendars.caldav import address_for  # Slow to import.

        uid = derived_id("event", job.task_id, title, slot)
        url = address_for(await self.agenda.address_of(calendar), uid)
        return Plan(
            title=title,
            slot=slot,
            calendar=calendar.name,
            account=calendar.account,
            url=url,
            uid=uid,
        )

    async def move(self, event: CalendarEvent, move: Move, job: Job) -> Plan | None:
        """None if the words leave open where it is to go."""
        source = await self.agenda.source_of(event)
        if not (source and source.writable):
            why = f"the calendar “{event.calendar}” is read-only"
            raise Refused(409, f"I can't move “{event.title}”: {why}.")
        old = Slot.of(event)
        if beside := move.beside(now := self.now(job)):
            slot: Slot | None = await slot_beside(self.agenda, event, *beside, now)
        else:
            slot = move.applied(old, now)
        if slot is None:
            return None
        if slot == old:
            raise Refused(409, f"“{event.title}” is there already: {old.worded(self.now(job))}.")
        plan = Plan(
            title=event.title,
            slot=slot,
            calendar=event.calendar,
            account=source.account,
            url=source.url,
            uid=event.uid,
            old=old,
            recurrence_id=event.recurrence_id,
            remarks=remarks_on(event),
        )
        return replace(plan, version=await self._server.version_to_move(plan))

    async def review(
        self, plan: Plan, job: Job, arguments: Mapping[str, Any], unchecked: list[str], *lead: str
    ) -> Concern:
        """What the card says. It stays as it was shown, unless there is more to warn of."""
        warnings = await self._warnings(plan, job, unchecked)
        details = (*lead, *warnings, *plan.remarks)
        shown, is_final = await self._shown(plan, job, arguments)
        if shown and (is_final or {*details} <= {*shown.details}):
            return shown
        reason = "something has changed since you approved it" if shown else _NOT_CLEAR
        return Concern(reason if warnings else _CLEAR, details)

    async def unwarned(self, plan: Plan, job: Job, arguments: Mapping[str, Any]) -> list[str]:
        """What has come up that the approved card did not say."""
        warnings = await self._warnings(plan, job, await self.refresh())
        shown, is_final = await self._shown(plan, job, arguments)
        return [one for one in warnings if shown and not is_final and one not in shown.details]

    async def carry_out(self, plan: Plan, job: Job) -> str:
        parts = self._parts
        journal = await open_journal(parts.pool, job.task_id)
        await journal.complete(_writing(plan), True, None)
        with parts.audit.working(Creature.PELICAN, job.task_id) as work:
            await self._server.write(plan)
            work.finish("calendar_written", "written", "The owner approved {tool}.", tool=plan.tool)
        await self._watch.check([plan.account], _PATIENCE_SECONDS)
        return plan.report(self.now(job))

    async def _warnings(self, plan: Plan, job: Job, unchecked: list[str]) -> list[str]:
        events = await self.agenda.between(plan.slot.start, plan.slot.end)
        return warnings_of(plan, events, unchecked, await self.agenda.calendars(), self.now(job))

    async def _shown(
        self, plan: Plan, job: Job, arguments: Mapping[str, Any]
    ) -> tuple[Concern | None, bool]:
        """The latest card, and whether it must stand: it is not approved, or writing has begun."""
        row = await self._parts.pool.fetchrow(
            "SELECT reason, details, state FROM approvals "
            "WHERE task_id = $1 AND tool = $2 AND arguments = $3 ORDER BY seq DESC LIMIT 1",
            *(job.task_id, plan.tool, dict(arguments)),
        )
        if row is None:
            return None, False
        journal = await open_journal(self._parts.pool, job.task_id)
        is_final = bool(journal.recall(_writing(plan), bool)) or row["state"] != "approved"
        return Concern(row["reason"], tuple(row["details"])), is_final


def _writing(plan: Plan) -> str:
    return f"calendar/writing/{derived_id(plan.url, plan.slot.start.timestamp())}"
