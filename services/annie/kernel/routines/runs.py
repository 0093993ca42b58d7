"""Runs: made once when they fall due, claimed by a worker, and finished with their messages."""

import uuid
from collections import deque
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from itertools import takewhile
from typing import get_args
from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Connection, Pool, transaction
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.messages import Draft
from annie.core.wire.routines import SLOW_LANES, Lane, Routine, Run
from annie.kernel.outbox.store import Outbox
from annie.kernel.routines.timetable import Timetable, Timing

_LEASE = timedelta(minutes=20)
_ATTEMPTS = 3
_KEPT_FOR = timedelta(days=30)
_MOST_MISSES_NOTED = 30
_RECENT = 5


class Runs:
    def __init__(
        self,
        clock: Clock,
        zone: ZoneInfo,
        pool: Pool,
        timetable: Timetable,
        outbox: Outbox,
        audit: Auditor,
    ) -> None:
        self._clock = clock
        self._zone = zone
        self._pool = pool
        self._timetable = timetable
        self._outbox = outbox
        self._audit = audit
        self._minute_seen: datetime | None = None

    async def step(self) -> None:
        now = self._clock.now()
        # Routines fall due on the minute, so one look in each is enough.
        if (minute := now.replace(second=0, microsecond=0)) != self._minute_seen:
            await self._note_due(now)
            self._minute_seen = minute
        for row in await self._pool.fetch(
            "UPDATE runs SET state = 'missed' WHERE state = 'due' AND late_at <= $1 RETURNING *",
            now,
        ):
            self._report(row)

    async def start(self, name: str, now: datetime | None) -> Run:
        if name not in (names := await self._timetable.timings()):
            raise Refused(404, f"There is no such routine. There are: {', '.join(names)}.")
        at = self._clock.now()
        async with transaction(self._pool) as connection:
            row = await self._add(connection, name, uuid.uuid4().hex, at, None, (now or at) - at)
        assert row
        return self._run(row)

    async def claim(
        self, worker: str, lane: Lane | None = None, living: Sequence[str] | None = None
    ) -> Run | None:
        """A worker does one at a time in a lane, so one that asks again has lost what it held."""
        now = self._clock.now()
        lanes = [lane] if lane else [one for one in get_args(Lane) if one != "night"]
        await self._pool.execute(
            "UPDATE runs SET state = CASE WHEN attempts < $3 THEN 'due' ELSE 'failed' END "
            "WHERE state = 'running' "
            "AND (worker = $1 OR coalesce(worker <> ALL($6::text[]), claimed_at < $2)) "
            "AND coalesce($4::jsonb->>routine, 'day') = ANY($5)",
            *(worker, now - _LEASE, _ATTEMPTS, SLOW_LANES, lanes, living),
        )
        row = await self._pool.fetchrow(
            """
            UPDATE runs SET state = 'running', worker = $1, claimed_at = $2, attempts = attempts + 1
            WHERE id = (SELECT id FROM runs WHERE state = 'due' AND coalesce(late_at > $2, true)
                        AND coalesce($3::jsonb->>routine, 'day') = ANY($4)
                        ORDER BY attempts, seq LIMIT 1 FOR UPDATE SKIP LOCKED)
            RETURNING *
            """,
            *(worker, now, SLOW_LANES, lanes),
        )
        return self._run(row) if row else None

    async def finish(self, run_id: str, drafts: Sequence[Draft]) -> None:
        """A run ends in the transaction that keeps its messages, so none is lost or doubled."""
        timings = await self._timetable.timings()
        async with transaction(self._pool) as connection:
            row = await connection.fetchrow(
                "UPDATE runs SET state = 'done' WHERE id = $1 AND state = 'running' RETURNING *",
                run_id,
            )
            if row is None:
                return  # Finished already, or begun again because of a forgetting.
            for draft in drafts:
                await self._outbox.propose(connection, row["routine"], draft, row["shift"])
            for name, timing in timings.items():
                if timing.follows == row["routine"]:
                    times = row["due_at"], row["late_at"], row["shift"]
                    await self._add(connection, name, run_id, *times)
        self._outbox.bell.ring()
        self._report(row)

    async def routines(self) -> list[Routine]:
        now, marks, listed = self._clock.now(), await self._marks(), []
        for name, timing in (await self._timetable.timings()).items():
            recent = await self._pool.fetch(
                "SELECT * FROM runs WHERE routine = $1 ORDER BY seq DESC LIMIT $2", name, _RECENT
            )
            # One that is moved to later in the day, after it has run, does not run again.
            made = {row["id"] for row in recent}
            slots = timing.times_after(marks.get(name, now), self._zone)
            times = (at for slot, at in slots if derived_id(name, slot) not in made)
            listed.append(
                Routine(
                    name=name,
                    schedule=str(timing),
                    next_at=next(times, None),
                    recent=[self._run(row) for row in recent],
                )
            )
        return listed

    async def usual_time(self, name: str) -> time:
        return await self._timetable.usual_time(name)

    async def retime(self, name: str, at: time | None) -> None:
        await self._mark(self._pool, name, self._clock.now())  # Or the new time may seem missed.
        await self._timetable.set_time(name, at)

    async def _note_due(self, now: datetime) -> None:
        """All that has fallen due since the last look, however long ago that was."""
        marks = await self._marks()
        for name, timing in (await self._timetable.timings()).items():
            # A routine that is new, or was off, owes nothing for the past.
            if timing.at is None and not (timing.every or timing.between):
                if name in marks:
                    await self._pool.execute("DELETE FROM timetable WHERE routine = $1", name)
            # The cycle keeps to no hour, so it need not wait for a clock that was set back.
            elif name not in marks or (timing.between and marks[name] > now):
                await self._mark(self._pool, name, now)
            elif due := self._due(timing, marks[name], now):
                async with transaction(self._pool) as connection:
                    for slot, at in due:
                        await self._add(connection, name, slot, at, at + timing.lateness)
                    await self._mark(connection, name, now)
                    await connection.execute("DELETE FROM runs WHERE due_at < $1", now - _KEPT_FOR)

    def _due(self, timing: Timing, after: datetime, now: datetime) -> list[tuple[str, datetime]]:
        if timing.every:  # Only the latest pulse matters.
            after = max(after, now - timing.every)
        due = takewhile(lambda one: one[1] <= now, timing.times_after(after, self._zone))
        if timing.between:  # However long she was down, she takes it up from now.
            return [(slot, now) for slot, _ in due]
        return list(deque(due, _MOST_MISSES_NOTED))

    async def _marks(self) -> dict[str, datetime]:
        return {row[0]: row[1] for row in await self._pool.fetch("SELECT * FROM timetable")}

    async def _mark(self, database: Pool | Connection, name: str, through: datetime) -> None:
        await database.execute(
            "INSERT INTO timetable VALUES ($1, $2) "
            "ON CONFLICT (routine) DO UPDATE SET through = $2",
            *(name, through),
        )

    async def _add(
        self,
        connection: Connection,
        name: str,
        slot: str,
        due_at: datetime,
        late_at: datetime | None,
        shift: timedelta = timedelta(),
    ) -> Record | None:
        return await connection.fetchrow(
            "INSERT INTO runs (id, routine, state, due_at, late_at, shift) "
            "VALUES ($1, $2, 'due', $3, $4, $5) ON CONFLICT DO NOTHING RETURNING *",
            *(derived_id(name, slot), name, due_at, late_at, shift),
        )

    def _run(self, row: Record) -> Run:
        return Run(
            id=row["id"],
            routine=row["routine"],
            state=row["state"],
            due_at=row["due_at"].astimezone(self._zone),
            now=((row["claimed_at"] or row["due_at"]) + row["shift"]).astimezone(self._zone),
        )

    def _report(self, row: Record) -> None:
        self._audit.emit(
            Creature.CLOCKWORK,
            "routine_ended",
            "done" if row["state"] == "done" else "missed",
            "A run of {routine} is {state}.",
            routine=row["routine"],
            state=row["state"],
            run=row["id"],
        )
