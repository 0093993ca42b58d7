"""The outbox table. A row is written in the transaction of whatever it tells of."""

from datetime import timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.core.background import Bell
from annie.core.clock import Clock
from annie.core.database import Connection, Pool, transaction
from annie.core.ids import derived_id
from annie.core.wire.fields import Page
from annie.core.wire.messages import Message, Messages
from annie.kernel.approvals.exposure import Exposure
from annie.kernel.conversation.turns import NewTurn, add_turn, session_key
from annie.kernel.queue.job import Job

CARRIED = ("telegram",)
"""Channels with a service that delivers. Any other's messages are read at `/v1/messages`."""

_REPORT_INTERVAL = timedelta(seconds=30)


class Outbox:
    def __init__(self, pool: Pool, clock: Clock, zone: ZoneInfo) -> None:
        self._pool = pool
        self._clock = clock
        self._zone = zone
        self.bell = Bell()

    async def post(
        self,
        connection: Connection,
        job: Job,
        kind: Literal["report", "approval"],
        about: str,
        text: str,
    ) -> None:
        """One message for each `kind` and `about`, however often it is posted."""
        session = job.session or session_key(job.origin, None)
        await connection.execute(
            "INSERT INTO outbox (id, kind, channel, session, text, state, task_ids, at) "
            "VALUES ($1, $2, $3, $4, $5, 'waiting', $6, $7) ON CONFLICT DO NOTHING",
            *(
                derived_id(kind, about),
                kind,
                job.channel,
                session,
                text,
                [job.task_id],
                self._clock.now(),
            ),
        )

    async def release(self) -> list[Message]:
        """Approvals go at once. Reports go at most once in 30 s a channel, gathered into one."""
        batches: dict[object, list[Record]] = {}
        for row in await self._pool.fetch(
            "SELECT * FROM outbox WHERE state = 'waiting' ORDER BY seq"
        ):
            together = (row["channel"], row["session"]) if row["kind"] == "report" else row["id"]
            batches.setdefault(together, []).append(row)
        return [
            await self._release(rows) for rows in batches.values() if await self._is_due(rows[0])
        ]

    async def undelivered(self, channel: str) -> Messages:
        return await self._messages(
            "WHERE channel = $1 AND state = 'sending' ORDER BY seq", channel
        )

    async def mark_delivered(self, channel: str, message_id: str) -> None:
        await self._pool.execute(
            "UPDATE outbox SET state = 'sent' WHERE channel = $1 AND id = $2 AND state = 'sending'",
            channel,
            message_id,
        )

    async def listed(self, page: Page) -> Messages:
        return await self._messages(
            "ORDER BY at DESC, seq DESC LIMIT $1 OFFSET $2", page.limit, page.offset
        )

    async def _is_due(self, row: Record) -> bool:
        now = self._clock.now()
        return row["kind"] != "report" or not await self._pool.fetchval(
            "SELECT true FROM outbox WHERE channel = $1 AND kind = 'report' AND state <> 'waiting' "
            "AND at > $2 AND at <= $3",
            *(row["channel"], now - _REPORT_INTERVAL, now),
        )

    async def _release(self, rows: list[Record]) -> Message:
        first, text, now = rows[0], "\n\n".join(row["text"] for row in rows), self._clock.now()
        async with transaction(self._pool) as connection:
            await connection.execute(
                "DELETE FROM outbox WHERE id = ANY($1)", [row["id"] for row in rows[1:]]
            )
            released = await connection.fetchrow(
                "UPDATE outbox SET text = $2, state = $3, task_ids = $4, at = $5 "
                "WHERE id = $1 RETURNING *",
                *(first["id"], text, "sending" if first["channel"] in CARRIED else "sent"),
                *([task_id for row in rows for task_id in row["task_ids"]], now),
            )
            # It joins the conversation, so that a reply to it makes sense.
            read = await connection.fetchrow(
                "SELECT bool_or(private), bool_or(untrusted) FROM tasks WHERE task_id = ANY($1)",
                [task_id for row in rows for task_id in row["task_ids"]],
            )
            private, untrusted = (flag is not False for flag in read or (True, True))
            exposure = Exposure(private, untrusted)
            await add_turn(connection, NewTurn(first["session"], "assistant", text, now, exposure))
        assert released
        return self._message(released)

    async def _messages(self, clauses: str, *values: object) -> Messages:
        rows = await self._pool.fetch(f"SELECT * FROM outbox {clauses}", *values)
        return Messages(messages=[self._message(row) for row in rows])

    def _message(self, row: Record) -> Message:
        reason = {
            "waiting": "Reports go out at most once in 30 seconds; this one goes with the next.",
            "sending": f"It waits for {row['channel']} to take it.",
            "sent": "It needs the owner's decision."
            if row["kind"] == "approval"
            else "A task ended.",
        }[row["state"]]
        return Message(
            **{name: row[name] for name in ("id", "kind", "text", "channel")},
            state="sent" if row["state"] == "sent" else "held",
            reason=reason,
            at=row["at"].astimezone(self._zone),
        )
