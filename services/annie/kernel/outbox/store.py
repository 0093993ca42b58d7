"""The outbox table. A row is written in the transaction of whatever it tells of."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.core.background import Bell
from annie.core.clock import Clock
from annie.core.database import Connection, Pool
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.messages import Button, Draft, Manner, Message, MessageQuery, Messages, Notice
from annie.core.wire.talk import TALK
from annie.core.wire.temper import CYCLE
from annie.kernel.conversation.turns import session_key
from annie.kernel.preferences import preference, set_preference
from annie.kernel.queue.job import PENDANT, Job
from annie.kernel.tools.pictures.store import pictures_column

CARRIED = ("telegram",)
"""Channels with a service that delivers. Any other's messages are read at `/v1/messages`."""
ANYWHERE = "dashboard"
"""The channel of what no channel asked for. It goes to a paired one, if there is any."""

COLUMNS = (
    "seq, id, kind, channel, session, text, state, task_ids, at, manner, reason, expires_at, "
    "shift, recipient, picture IS NOT NULL AS has_picture"
)
_PICTURES = pictures_column("CASE WHEN kind IN ('report', 'answer') THEN task_ids END")
_UNSEEN = "The gate has yet to look at it."
_UNTAKEN = "Its channel did not take it in time, and its moment passed."
_PAIRED_FOR = timedelta(days=7)
_ASKED_ALOUD_FOR = timedelta(seconds=60)
"""A card is held this long at most, so that it goes even if voice dies while it asks."""
_PICTURES_KEPT = timedelta(days=14)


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
        buttons: Sequence[Button] = (),
    ) -> None:
        """News of a task. One message for each `kind` and `about`, however often it is posted."""
        is_asked_aloud = kind == "approval" and job.channel == TALK and job.is_live
        await connection.execute(
            "INSERT INTO outbox (id, kind, channel, session, text, state, task_ids, at, manner, "
            "reason, expires_at) VALUES ($1, $2, $3, $4, $5, 'waiting', $6, $7, $8, $9, $10) "
            "ON CONFLICT DO NOTHING",
            *(derived_id(kind, about), kind, job.channel),
            *(job.session or session_key(job.origin, None), text, [job.task_id]),
            *(self._clock.now(), Manner(buttons=list(buttons)).model_dump(mode="json"), _UNSEEN),
            self._clock.now() + _ASKED_ALOUD_FOR if is_asked_aloud else None,
        )

    async def post_answer(
        self, connection: Connection, task_id: str, text: str, manner: Manner
    ) -> None:
        """The reply to a chat that came by the pendant, which cannot carry it."""
        await connection.execute(
            "INSERT INTO outbox (id, kind, channel, session, text, state, task_ids, at, manner, "
            "reason) VALUES ($1, 'answer', $2, $3, $4, 'waiting', $5, $6, $7, $8) "
            "ON CONFLICT DO NOTHING",
            *(derived_id("answer", task_id), PENDANT, session_key("owner", None), text, [task_id]),
            *(self._clock.now(), manner.model_dump(mode="json"), _UNSEEN),
        )

    async def stop_holding(self, kind: Literal["approval"], about: str) -> None:
        await self._pool.execute(
            "UPDATE outbox SET expires_at = NULL WHERE id = $1", derived_id(kind, about)
        )
        self.bell.ring()

    async def propose(
        self, connection: Connection, kind: str, draft: Draft, shift: timedelta = timedelta()
    ) -> None:
        """For the owner, if the gate allows. It replaces one with its key that never went."""
        at = self._clock.now() + shift
        keeps = draft.keeps_minutes
        await connection.execute(
            """
            INSERT INTO outbox (id, kind, channel, session, text, state, task_ids, at, manner,
                                picture, reason, expires_at, shift)
            VALUES ($1, $2, $3, $4, $5, 'waiting', '{}', $6, $7, $8, $9, $10, $11)
            ON CONFLICT (id) DO UPDATE SET text = $5, state = 'waiting', at = $6, manner = $7,
                picture = $8, reason = $9, expires_at = $10, shift = $11
            WHERE outbox.state IN ('waiting', 'dropped')
            """,
            *(derived_id(kind, draft.key), kind, ANYWHERE, session_key("owner", None), draft.text),
            *(at, draft.model_dump(mode="json", include=set(Manner.model_fields)), draft.picture),
            *(_UNSEEN, None if keeps is None else at + timedelta(minutes=keeps), shift),
        )

    async def take_notice(self, notice: Notice) -> None:
        async with self._pool.acquire() as connection:
            await self.propose(connection, notice.kind, Draft(key=notice.key, text=notice.text))
        self.bell.ring()

    async def paired_channel(self) -> str | None:
        """One whose service has lately come for its messages, which it does only once paired."""
        for channel in CARRIED:
            seen = await preference(self._pool, f"seen:{channel}")
            if seen and self._clock.now().timestamp() - seen < _PAIRED_FOR.total_seconds():
                return channel
        return None

    async def expect(self, channel: str) -> None:
        hour = self._clock.now().timestamp() // 3600 * 3600  # So that it is seldom written.
        if channel in CARRIED and await preference(self._pool, f"seen:{channel}") != hour:
            await set_preference(self._pool, f"seen:{channel}", hour)

    async def undelivered(self, channel: str) -> Messages:
        await self.expect(channel)
        # Or a channel that comes back from an outage would deliver them at night, or together.
        await self._pool.execute(
            "UPDATE outbox SET state = 'dropped', reason = $3 "
            "WHERE state = 'sending' AND kind = $1 AND expires_at - shift < $2",
            *(CYCLE, self._clock.now(), _UNTAKEN),
        )
        return await self._messages("channel = $1 AND state = 'sending' ORDER BY seq", channel)

    async def mark_delivered(self, channel: str, message_id: str) -> None:
        await self._pool.execute(
            "UPDATE outbox SET state = 'sent' WHERE channel = $1 AND id = $2 AND state = 'sending'",
            channel,
            message_id,
        )

    async def listed(self, query: MessageQuery) -> Messages:
        return await self._messages(
            "kind = coalesce($1, kind) AND at >= $2 AND at < $3 "
            "ORDER BY at DESC, seq DESC LIMIT $4 OFFSET $5",
            *(query.kind, *query.bounds(self._zone), query.limit, query.offset),
        )

    async def picture(self, message_id: str) -> bytes:
        found = await self._pool.fetchval("SELECT picture FROM outbox WHERE id = $1", message_id)
        if found is None:
            raise Refused(404, "There is no message with that id and a picture.")
        return bytes(found)

    async def drop_old_pictures(self) -> None:
        await self._pool.execute(
            "UPDATE outbox SET picture = NULL WHERE at BETWEEN $1::timestamptz - interval '1 year' "
            "AND $1 AND picture IS NOT NULL",
            self._clock.now() - _PICTURES_KEPT,
        )

    async def _messages(self, clauses: str, *values: object) -> Messages:
        rows = await self._pool.fetch(
            f"SELECT {COLUMNS}, {_PICTURES} FROM outbox WHERE {clauses}", *values
        )
        return Messages(messages=[self._message(row) for row in rows])

    def _message(self, row: Record) -> Message:
        state = row["state"]
        waits = f" It waits for {row['channel']} to take it." * (state == "sending")
        return Message(
            **{name: row[name] for name in ("id", "kind", "text", "channel", "has_picture")},
            **row["manner"],
            pictures=row["pictures"],
            recipient=row["recipient"],
            state="sent" if state == "sent" else "held",
            decision="later" if state == "waiting" else "never" if state == "dropped" else "now",
            reason=row["reason"] + waits,
            at=row["at"].astimezone(self._zone),
        )
