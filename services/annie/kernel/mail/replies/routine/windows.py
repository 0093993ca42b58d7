"""The time in which a routine reply can be stopped: opening it, and closing it once."""

from datetime import datetime, timedelta

from asyncpg import Record

from annie.core.creatures import Creature
from annie.core.database import Connection, Pool, transaction
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.messages import Button
from annie.core.wire.messages import Draft as Message
from annie.core.wire.trust import ReplyState, RoutineReply
from annie.core.words import barred
from annie.kernel.mail.reading.store import MailStore
from annie.kernel.mail.replies.letter import Draft, Letter
from annie.kernel.mail.replies.routine.terms import A_DAY, covers
from annie.kernel.mail.replies.store import letter_of
from annie.kernel.outbox.gate import is_within
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job
from annie.kernel.sharing.post import SEND_MESSAGE
from annie.kernel.trust.offers import WINDOW_MINUTES
from annie.kernel.trust.trials import Trials

WINDOW = timedelta(minutes=WINDOW_MINUTES)
KIND = "window"

_REPLIES = """
    SELECT draft, state, goes_at, letter FROM routine_replies JOIN drafts ON id = draft
    WHERE {} ORDER BY seq
"""
_TOO_LATE: dict[ReplyState, str] = {
    "sending": "It is too late: that reply is going out now.",
    "sent": "It is too late: that reply has been sent.",
    "unknown": "It is too late: I tried to send that reply, and can't tell whether it went.",
}


class Windows:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._pool = parts.pool
        self._trials = Trials(parts)
        self._mail = MailStore(parts)

    async def approval_of(self, letter: Letter) -> str | None:
        """The standing approval that covers it just now."""
        trial = await self._trials.in_force()
        if not (trial and letter.answers) or self._parts.forbids(SEND_MESSAGE):
            return None
        return trial.id if covers(trial, letter, await self._mail.get(letter.answers)) else None

    async def may_open(self, letter: Letter) -> bool:
        now = self._parts.clock.now()
        if not (await self.approval_of(letter) and await self._parts.outbox.paired_channel()):
            return False
        lately = await self._pool.fetchval(
            "SELECT count(*) FROM routine_replies WHERE at > $1", now - timedelta(days=1)
        )
        return lately < A_DAY and not (await self.is_away(now) or await self.is_away(now + WINDOW))

    async def is_away(self, at: datetime) -> bool:
        """The owner cannot be expected to see a notice."""
        moments, at = self._parts.moments, at.astimezone(self._parts.settings.zone)
        quiet_until = await moments.quiet_until()
        is_quiet = is_within(moments.quiet_hours, at.time()) or (quiet_until and at < quiet_until)
        return bool(is_quiet or await self._parts.agenda.meeting_ends(at))

    async def open(self, draft: Draft, job: Job) -> None:
        letter = draft.letter
        text = [
            f"In {WINDOW_MINUTES} minutes I'll send this to {letter.to[0]}, unless you stop it:",
            *barred(letter.text),
        ]
        stop = Button(label="Stop", says=f"stop reply {draft.id}")
        notice = Message(key=draft.id, text="\n".join(text), buttons=[stop], items=[draft.item])
        trial = await self.approval_of(letter)
        async with transaction(self._pool) as connection:
            await connection.execute(
                "INSERT INTO routine_replies (draft, trial, version, task_id, state, at) "
                "VALUES ($1, $2, $3, $4, 'waiting', $5) ON CONFLICT DO NOTHING",
                *(draft.id, trial, draft.version, job.task_id, self._parts.clock.now()),
            )
            await self._parts.outbox.propose(connection, KIND, notice)
        self._parts.outbox.bell.ring()
        self._report(draft.id, "waiting", "covered")

    async def waiting(self) -> list[RoutineReply]:
        rows = await self._pool.fetch(_REPLIES.format("state = 'waiting'"))
        return [self._reply(row) for row in rows]

    async def get(self, draft_id: str) -> RoutineReply | None:
        row = await self._pool.fetchrow(_REPLIES.format("draft = $1"), draft_id)
        return self._reply(row) if row else None

    async def stop(self, draft_id: str) -> RoutineReply:
        await self.move(self._pool, draft_id, "waiting", "stopped", "by_the_owner")
        if not (reply := await self.get(draft_id)):
            raise Refused(404, "There is no routine reply with that id.")
        if reply.state in _TOO_LATE:
            raise Refused(409, _TOO_LATE[reply.state])
        return reply

    async def move(
        self,
        database: Pool | Connection,
        draft_id: str,
        was: ReplyState,
        state: ReplyState,
        cause: str,
    ) -> bool:
        """False if it has moved on: of a stop and a send, only one wins."""
        has_moved = await database.fetchval(
            """
            WITH unsaid AS (DELETE FROM outbox WHERE id = $5 AND state = 'waiting')
            UPDATE routine_replies SET state = $3, closed_at = $4 WHERE draft = $1 AND state = $2
            RETURNING true
            """,
            *(draft_id, was, state, self._parts.clock.now(), notice_of(draft_id)),
        )
        if has_moved:
            self._report(draft_id, state, cause)
        return bool(has_moved)

    def _reply(self, row: Record) -> RoutineReply:
        letter = letter_of(row["letter"]) if row["letter"] else None
        return RoutineReply(
            id=row["draft"],
            state=row["state"],
            to=str(letter.to[0]) if letter else None,
            text=letter.text if letter else None,
            goes_at=row["goes_at"] and row["goes_at"].astimezone(self._parts.settings.zone),
        )

    def _report(self, draft_id: str, state: ReplyState, cause: str) -> None:
        self._parts.audit.emit(
            Creature.BASILISK,
            "routine_reply",
            state,
            "A routine reply is now {state} ({cause}).",
            alternatives=["ask_first"],
            draft=draft_id,
            state=state,
            cause=cause,
        )


def notice_of(draft_id: str) -> str:
    return derived_id(KIND, draft_id)
