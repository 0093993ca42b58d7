"""Putting what waits before the gate, and waking the channel that carries what passes."""

from datetime import datetime, timedelta

from asyncpg import Record
from redis.asyncio import Redis

from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Connection, Pool, transaction
from annie.core.errors import Unavailable
from annie.core.ids import derived_id
from annie.core.prose.candour import presses
from annie.core.streams import OUTBOX
from annie.core.wire.messages import Manner, Posted
from annie.core.wire.talk import TALK
from annie.core.wire.temper import CYCLE
from annie.kernel.approvals.exposure import Exposure
from annie.kernel.conversation.turns import NewTurn, add_turn
from annie.kernel.outbox.gate import ALWAYS, Ruling, rule_on
from annie.kernel.outbox.moments import Moments
from annie.kernel.outbox.reachings import follow_clock, note_outcome, note_sent, was_said
from annie.kernel.outbox.store import ANYWHERE, CARRIED, COLUMNS, Outbox
from annie.kernel.queue.job import OVERHEARD

_REPORT_INTERVAL = timedelta(seconds=30)
_GATHERING = "Reports go out at most once in 30 seconds; this one goes with the next."
_BLIND = "Memory does not answer, so she cannot tell whether this is a good moment."
_NO_CHANNEL = " No channel is paired, so it waits here."


class Relay:
    def __init__(
        self,
        clock: Clock,
        pool: Pool,
        redis: Redis,
        outbox: Outbox,
        moments: Moments,
        audit: Auditor,
    ) -> None:
        self._clock = clock
        self._pool = pool
        self._redis = redis
        self._outbox = outbox
        self._moments = moments
        self._audit = audit

    async def step(self) -> None:
        """Reports for one conversation are gathered into one message."""
        batches: dict[object, list[Record]] = {}
        for row in await self._pool.fetch(
            f"SELECT {COLUMNS} FROM outbox WHERE state = 'waiting' "
            "ORDER BY kind <> ALL($1), seq",  # What always passes never waits on memory.
            list(ALWAYS),
        ):
            together = (row["channel"], row["session"]) if row["kind"] == "report" else row["id"]
            batches.setdefault(together, []).append(row)
        for rows in batches.values():
            now = self._clock.now() + rows[0]["shift"]
            ruling = await self._ruling(rows[0], now)
            if ruling.decision == "now":
                await self._release(rows, ruling, now)
            else:
                await self._hold([row for row in rows if _is_news(row, ruling)], ruling)

    async def _ruling(self, row: Record, now: datetime) -> Ruling:
        kind = row["kind"]
        if kind == "report" and await self._has_just_reported(row["channel"], now):
            return Ruling("later", "gathering", _GATHERING)
        if kind == "approval" and row["channel"] == TALK:
            if not await self._is_undecided(row):
                return Ruling("never", "settled", "It was settled on the call.")
            if row["expires_at"] and now < row["expires_at"]:
                return Ruling("later", "aloud", "She is asking it aloud.")
        if kind in ALWAYS:
            return Ruling("now", "always", ALWAYS[kind])
        if row["expires_at"] and row["expires_at"] <= now:
            return Ruling("never", "stale", f"{row['reason']} Then its moment passed.")
        if kind == CYCLE:
            await follow_clock(self._pool, self._clock.now())
            if presses(row["text"]):
                return Ruling("never", "pressure", "It has language of dependency or guilt.")
            if await was_said(self._pool, row):
                return Ruling("never", "repeat", "She has brought this up before.")
        promises = Manner(**row["manner"]).items if kind in ("heartbeat", CYCLE) else []
        try:
            return rule_on(kind, await self._moments.at(now, promises))
        except Unavailable:
            return Ruling("later", "blind", _BLIND)

    async def _is_undecided(self, card: Record) -> bool:
        pending = await self._pool.fetch(
            "SELECT id FROM approvals WHERE task_id = ANY($1) AND state = 'pending'",
            card["task_ids"],
        )
        return any(derived_id("approval", row["id"]) == card["id"] for row in pending)

    async def _has_just_reported(self, channel: str, now: datetime) -> bool:
        return bool(
            await self._pool.fetchval(
                "SELECT true FROM outbox WHERE channel = $1 AND kind = 'report' "
                "AND state <> 'waiting' AND at > $2 AND at <= $3",
                *(channel, now - _REPORT_INTERVAL, now),
            )
        )

    async def _hold(self, rows: list[Record], ruling: Ruling) -> None:
        for row in rows:
            await self._pool.execute(
                "UPDATE outbox SET state = $3, reason = $4 WHERE id = $1 AND at = $2",
                *(row["id"], row["at"], "waiting" if ruling.decision == "later" else "dropped"),
                ruling.reason,
            )
            if row["kind"] == CYCLE:
                await note_outcome(self._pool, row, ruling.rule)
            self._report(row, ruling)

    async def _release(self, rows: list[Record], ruling: Ruling, now: datetime) -> None:
        first, text = rows[0], "\n\n".join(row["text"] for row in rows)
        tasks = [task_id for row in rows for task_id in row["task_ids"]]
        channel, is_unprompted = first["channel"], first["channel"] == ANYWHERE and not tasks
        if is_unprompted or channel in (TALK, *OVERHEARD):  # These keep nothing for later.
            channel = await self._outbox.paired_channel() or ANYWHERE
        manner = Manner(**first["manner"])
        with self._audit.working(Creature.PIGEON, next(iter(tasks), None)):
            async with transaction(self._pool) as connection:
                released = await connection.fetchval(
                    "UPDATE outbox SET text = $3, state = $4, task_ids = $5, at = $6, "
                    "channel = $7, reason = $8, owes_copy = $9 "
                    "WHERE id = $1 AND at = $2 RETURNING true",
                    *(first["id"], first["at"], text, "sending" if channel in CARRIED else "sent"),
                    *(tasks, now, channel),
                    ruling.reason + _NO_CHANNEL * (is_unprompted and channel == ANYWHERE),
                    is_unprompted and not manner.silent,
                )
                if not released:
                    return  # Forgotten or drafted anew while the gate looked.
                await connection.execute(
                    "DELETE FROM outbox WHERE id = ANY($1)", [row["id"] for row in rows[1:]]
                )
                if first["kind"] == CYCLE:
                    await note_sent(connection, first, now.astimezone(self._moments.zone))
                # It joins the conversation, so that a reply to it makes sense. An answer is in it.
                if first["kind"] != "answer":
                    exposure = await _exposure(connection, tasks)
                    await add_turn(
                        connection,
                        NewTurn(
                            *(first["session"], "assistant", text, self._clock.now(), exposure),
                            cited=manner.cited,
                            items=manner.items,
                            reports_on=tasks if first["kind"] == "report" else (),
                            is_inner=first["kind"] in (CYCLE, "awakening"),
                        ),
                    )
            self._report(first, ruling)
            if channel in CARRIED:
                await OUTBOX.publish(self._redis, [Posted(id=first["id"])])

    def _report(self, row: Record, ruling: Ruling) -> None:
        self._audit.emit(
            Creature.PIGEON,
            "message_released" if ruling.decision == "now" else "message_held",
            "sent" if ruling.decision == "now" else "held",
            "A {kind} goes {when}, by the rule: {rule}.",
            alternatives=["hold" if ruling.decision == "now" else "send"],
            kind=row["kind"],
            when=ruling.decision,
            rule=ruling.rule,
            message=row["id"],
        )


def _is_news(row: Record, ruling: Ruling) -> bool:
    return bool(ruling.decision == "never" or ruling.reason != row["reason"])


async def _exposure(connection: Connection, tasks: list[str]) -> Exposure:
    read = await connection.fetchrow(
        "SELECT bool_or(private), bool_or(untrusted) FROM tasks WHERE task_id = ANY($1)", tasks
    )
    private, untrusted = (flag is not False for flag in read or (True, True))
    return Exposure(private, untrusted)
