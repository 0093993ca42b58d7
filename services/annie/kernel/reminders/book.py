"""The reminders table, and setting each off once."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool, transaction
from annie.core.dates.saying import coming
from annie.core.errors import Refused, Unavailable
from annie.core.wire.fields import MAX_PAGE, Page
from annie.core.wire.messages import Button, Draft
from annie.core.wire.reminders import Reminder
from annie.kernel.outbox.store import Outbox
from annie.kernel.promises.desk import PromiseDesk
from annie.kernel.promises.references import described_by
from annie.kernel.reminders.recurrence import Recurrence

_ON_TIME = timedelta(minutes=2)
_REPEAT_LATENESS = timedelta(hours=2)
_KEPT_FOR = timedelta(days=7)
_MOST_SET = MAX_PAGE


class ReminderBook:
    def __init__(
        self, clock: Clock, pool: Pool, outbox: Outbox, desk: PromiseDesk, audit: Auditor
    ) -> None:
        self._clock = clock
        self.zone: ZoneInfo = desk.zone
        self._pool = pool
        self._outbox = outbox
        self._desk = desk
        self._audit = audit

    async def add(
        self,
        reminder_id: str,
        text: str,
        at: datetime,
        recurrence: Recurrence | None,
        asked_in: Sequence[str] = (),
    ) -> Reminder:
        """The same id again changes nothing. It is forgotten with any task in `asked_in`."""
        now = self._clock.now()
        if await self._pool.fetchval("SELECT count(next_at) FROM reminders") >= _MOST_SET:
            raise Refused(429, f"{_MOST_SET:,} reminders are set already. Cancel some first.")
        await self._pool.execute(
            "INSERT INTO reminders (id, text, next_at, recurrence, promise, changed_at, asked_in) "
            "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
            *(reminder_id, text, at, recurrence and recurrence.model_dump(mode="json")),
            *(None if recurrence else await self._promise_behind(text, now), now, asked_in),
        )
        return await self.get(reminder_id)

    async def get(self, reminder_id: str) -> Reminder:
        row = await self._pool.fetchrow("SELECT * FROM reminders WHERE id = $1", reminder_id)
        if row is None:
            raise Refused(404, "There is no reminder with that id.")
        return self._reminder(row)

    async def asked_in(self, reminder_id: str) -> list[str]:
        query = "SELECT asked_in FROM reminders WHERE id = $1"
        return await self._pool.fetchval(query, reminder_id) or []

    async def known(self, ids: Sequence[str]) -> list[Reminder]:
        rows = await self._pool.fetch("SELECT * FROM reminders WHERE id = ANY($1)", ids)
        return [self._reminder(row) for row in rows]

    async def upcoming(self, page: Page | None = None) -> list[Reminder]:
        page = page or Page(limit=_MOST_SET)
        rows = await self._pool.fetch(
            "SELECT * FROM reminders WHERE next_at IS NOT NULL ORDER BY next_at, seq "
            "LIMIT $1 OFFSET $2",
            *(page.limit, page.offset),
        )
        return [self._reminder(row) for row in rows]

    async def move(self, reminder_id: str, at: datetime | None) -> Reminder:
        """None cancels it."""
        await self._pool.execute(
            "UPDATE reminders SET next_at = $2, changed_at = $3 WHERE id = $1",
            *(reminder_id, at, self._clock.now()),
        )
        return await self.get(reminder_id)

    async def step(self) -> None:
        now = self._clock.now()
        for row in await self._pool.fetch(
            "SELECT * FROM reminders WHERE next_at <= $1 ORDER BY next_at, seq", now
        ):
            await self._set_off(row, now)

    async def _set_off(self, row: Record, now: datetime) -> None:
        """A one-off always arrives. Of a series, only the latest does, and only if it is recent."""
        due, next_at, outcome = row["next_at"], None, "sent"
        if row["recurrence"]:
            recurrence = Recurrence(**row["recurrence"])
            due = max(due, recurrence.after(now - _REPEAT_LATENESS))
            while (next_at := recurrence.after(due)) <= now:
                due = next_at
            if due > now:
                next_at, outcome = due, "missed"
        elif row["promise"] and await self._is_closed(row["promise"]):
            outcome = "not_needed"
        async with transaction(self._pool) as connection:
            is_unchanged = await connection.fetchval(
                "UPDATE reminders SET next_at = $3, changed_at = $4 "
                "WHERE id = $1 AND next_at = $2 RETURNING true",
                *(row["id"], row["next_at"], next_at, now),
            )
            if is_unchanged and outcome == "sent":
                await self._outbox.propose(connection, "reminder", self._draft(row, due, now))
            await connection.execute(
                "DELETE FROM reminders WHERE next_at IS NULL AND changed_at < $1", now - _KEPT_FOR
            )
        self._outbox.bell.ring()
        self._audit.emit(
            Creature.CLOCKWORK,
            "reminder_due",
            "looked_at",
            "Reminder {reminder} fell due: {outcome}.",
            reminder=row["id"],
            outcome=outcome,
            is_late=now - due > _ON_TIME,
        )

    def _draft(self, row: Record, due: datetime, now: datetime) -> Draft:
        late = f" (This is late: it was for {coming(due, now, self.zone)}.)" * (
            now - due > _ON_TIME
        )
        return Draft(
            key=f"{row['id']}:{due.timestamp()}",
            text=f"Reminder: {row['text']}{late}",
            items=[row["id"]],
            buttons=[
                Button(label=f"Again in {wait}", says=f"reminder {row['id']} again in {wait}")
                for wait in ("10 minutes", "an hour")
            ],
        )

    async def _promise_behind(self, text: str, now: datetime) -> str | None:
        with suppress(Unavailable):
            texts = {one.id: one.what for one in await self._desk.open(now)}
            # Both ways, so that "call Mira" is not taken for "call Mira about the lease".
            for promise in described_by(text, texts):
                if described_by(texts[promise], {promise: text}):
                    return promise
        return None

    async def _is_closed(self, promise: str) -> bool:
        with suppress(Unavailable, Refused):  # In doubt, it is sent.
            return (await self._desk.get(promise)).state in ("kept", "cancelled")
        return False

    def _reminder(self, row: Record) -> Reminder:
        return Reminder(
            id=row["id"],
            text=row["text"],
            next_at=row["next_at"] and row["next_at"].astimezone(self.zone),
            repeats=row["recurrence"] and row["recurrence"]["words"],
        )
