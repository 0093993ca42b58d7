"""Sending a routine reply once its window has truly passed. In any doubt it stays a draft."""

from contextlib import suppress
from datetime import datetime, timedelta

from asyncpg import Record

from annie.core.background import to_the_end
from annie.core.creatures import Creature
from annie.core.database import transaction
from annie.core.errors import Unavailable
from annie.core.ids import own_number
from annie.core.presence import announced
from annie.core.streams import open_redis
from annie.core.wire.events import EventQuery
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.messages import Draft as Message
from annie.core.wire.trust import ReplyState
from annie.kernel.mail.replies.courier import Courier, Outcome
from annie.kernel.mail.replies.drafts import Drafts
from annie.kernel.mail.replies.filing import Filer
from annie.kernel.mail.replies.letter import Draft
from annie.kernel.mail.replies.routine.windows import KIND, WINDOW, Windows, notice_of
from annie.kernel.mail.replies.sending import Sender
from annie.kernel.parts import Parts

_STALE = timedelta(hours=1)
_CATCHING_UP = timedelta(minutes=2)
"""A Stop that was tapped while she could not hear it needs this long to arrive."""
_WHY = {
    "taken_up": "you took it up again",
    "not_covered": "routine replies no longer cover it",
    "away": "you may not be looking at your messages",
    "unseen": "I can't be sure that you could have stopped it",
    "overtaken": "that conversation has moved on",
    "left_drafts": "it has left your Drafts folder",
}
_HAS_MOVED_ON = """
    SELECT EXISTS (SELECT FROM mail AS later JOIN mail AS answered USING (thread)
                   WHERE answered.id = $1 AND later.seq > answered.seq AND later.arrived_at >= $2)
"""


class Watch:
    def __init__(self, parts: Parts, drafts: Drafts, filer: Filer, sender: Sender) -> None:
        self._parts = parts
        self._pool = parts.pool
        self._drafts = drafts
        self._filer = filer
        self._sender = sender
        self._courier = Courier(parts)
        self._windows = Windows(parts)
        self._deaf_at = self._looked_at = parts.clock.now()

    async def step(self) -> None:
        rows = await self._pool.fetch(
            "SELECT * FROM routine_replies WHERE state IN ('waiting', 'sending') ORDER BY at"
        )
        now = self._parts.clock.now()
        has_slept, self._looked_at = now - self._looked_at > _CATCHING_UP, now
        if has_slept or (rows and not await self._can_hear()):
            self._deaf_at = now
        for row in rows:
            async with self._sender.locks[row["draft"]]:
                await self._look_at(row)

    async def _look_at(self, row: Record) -> None:
        now, draft = self._parts.clock.now(), await self._drafts.store.get(row["draft"])
        if row["state"] == "sending":  # She was cut off.
            outcome = await self._courier.outcome_of(_key(row))
            await self._settle(row, draft, outcome or Outcome("refused", "I was cut off."))
        elif draft is None:
            await self._windows.move(self._pool, row["draft"], "waiting", "held", "closed")
        elif cause := await self._obstacle(row, draft, now):
            await self._hold(draft, cause)
        elif row["goes_at"] is None:
            await self._start_once_shown(row)
        elif now >= max(row["goes_at"], self._deaf_at + _CATCHING_UP):
            await self._send(row, draft)

    async def _obstacle(self, row: Record, draft: Draft, now: datetime) -> str | None:
        # Whatever the owner says about a draft puts that chat last among its tasks.
        if (draft.version, draft.task_ids[-1]) != (row["version"], row["task_id"]):
            return "taken_up"
        if not row["trial"] or await self._windows.approval_of(draft.letter) != row["trial"]:
            return "not_covered"
        if await self._windows.is_away(now):
            return "away"
        if now - row["at"] > _STALE:
            return "unseen"
        has_moved_on = await self._pool.fetchval(
            _HAS_MOVED_ON, draft.letter.answers, row["at"].replace(microsecond=0)
        )
        return "overtaken" if has_moved_on else None

    async def _start_once_shown(self, row: Record) -> None:
        """The outbox knows only that the channel took it. The channel's own word is needed."""
        query = EventQuery(creature=Creature.FIREFLY.id, since=row["at"], limit=MAX_PAGE)
        letter = own_number(notice_of(row["draft"]))
        with suppress(Unavailable):
            events = (await self._parts.context.events(query)).events
            if any(one.decision == "sent" and one.data.get("update") == letter for one in events):
                await self._pool.execute(
                    "UPDATE routine_replies SET goes_at = $2 WHERE draft = $1",
                    *(row["draft"], self._parts.clock.now() + WINDOW),
                )

    async def _can_hear(self) -> bool:
        async with open_redis(self._parts.settings) as redis:
            vitals = await announced(redis, "telegram")
        return bool(vitals and vitals.healthy and vitals.is_set_up)

    async def _send(self, row: Record, draft: Draft) -> None:
        account = self._drafts.account(draft.letter.account)
        if await self._filer.has_left(account, draft):
            await self._hold(draft, "left_drafts")
        elif await self._windows.move(self._pool, draft.id, "waiting", "sending", "not_stopped"):
            posting = self._sender.post(_key(row), draft, account, row["task_id"])
            await self._settle(row, draft, await to_the_end(posting))

    async def _settle(self, row: Record, draft: Draft | None, outcome: Outcome) -> None:
        state: ReplyState = "held" if outcome.state == "refused" else outcome.state
        what = f"the reply to {draft.letter.whom}" if draft else ""
        text = {
            "sent": f"I sent {what}.",
            "held": f"I could not send {what}. {outcome.reason} The draft is kept.",
            "unknown": f"I can't tell whether {what} went, and won't send it again. Look in Sent.",
        }[state]
        await self._close(row["draft"], draft, "sending", state, outcome.state, text)

    async def _hold(self, draft: Draft, cause: str) -> None:
        text = (
            f"The reply to {draft.letter.whom} won't go by itself, since {_WHY[cause]}. "
            "It goes only if you approve it."
        )
        await self._close(draft.id, draft, "waiting", "held", cause, text)

    async def _close(
        self,
        draft_id: str,
        draft: Draft | None,
        was: ReplyState,
        state: ReplyState,
        cause: str,
        text: str,
    ) -> None:
        async with transaction(self._pool) as connection:
            if await self._windows.move(connection, draft_id, was, state, cause) and draft:
                news = Message(
                    key=f"{draft_id}:closed",
                    text=text,
                    items=[draft.item],
                    silent=state == "sent" or cause in ("away", "taken_up"),
                    tags={"reply": state} if state == "sent" else {},
                )
                await self._parts.outbox.propose(connection, KIND, news)
            if state == "sent":
                await self._drafts.store.close(draft_id, connection)
        self._parts.outbox.bell.ring()


def _key(row: Record) -> str:
    return f"{row['draft']}:routine"
