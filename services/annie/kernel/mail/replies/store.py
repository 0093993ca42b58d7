"""The drafts table. It is the truth; the Drafts folder follows it."""

from collections.abc import Sequence

from asyncpg import Record
from pydantic import TypeAdapter

from annie.core.clock import Clock
from annie.core.database import Connection, Pool
from annie.core.errors import Refused
from annie.core.mail.outgoing import compose
from annie.kernel.mail.replies.letter import LONGEST_BODY, Draft, Letter

_LETTER = TypeAdapter(Letter)
_OPEN = """
    SELECT *, EXISTS (SELECT FROM sendings WHERE starts_with(key, drafts.id)) AS may_have_gone
    FROM drafts WHERE letter IS NOT NULL
"""


class DraftStore:
    def __init__(self, pool: Pool, clock: Clock) -> None:
        self._pool = pool
        self._clock = clock

    async def add(self, draft_id: str, letter: Letter, task_ids: Sequence[str]) -> Draft:
        """One id is added once. Raises `Refused` if it could never be sent."""
        await self._pool.execute(
            "INSERT INTO drafts (id, account, letter, answers, task_ids, at) "
            "VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
            *(draft_id, letter.account, self._checked(letter), letter.answers),
            *(task_ids, self._clock.now()),
        )
        return await self._still_open(draft_id)

    async def revise(self, draft: Draft, letter: Letter, task_ids: Sequence[str]) -> Draft:
        revised = await self._pool.fetchval(
            "UPDATE drafts SET letter = $3, version = version + 1, at = $5, "
            "task_ids = task_ids || $4::text[] WHERE id = $1 AND version = $2 RETURNING true",
            *(draft.id, draft.version, self._checked(letter), task_ids, self._clock.now()),
        )
        if not revised:
            raise Refused(409, "The draft has changed meanwhile, so I left it. Say it again.")
        return await self._still_open(draft.id)

    async def mention(self, draft: Draft, task_id: str) -> None:
        await self._pool.execute(
            "UPDATE drafts SET task_ids = array_remove(task_ids, $2) || $2::text, at = $3 "
            "WHERE id = $1",
            *(draft.id, task_id, self._clock.now()),
        )

    async def discard(self, draft_id: str) -> None:
        await self._pool.execute(
            "UPDATE drafts SET letter = NULL, version = version + 1, discarded_at = $2 "
            "WHERE id = $1 AND letter IS NOT NULL",
            *(draft_id, self._clock.now()),
        )

    async def close(self, draft_id: str, connection: Connection | None = None) -> None:
        await (connection or self._pool).execute(
            "UPDATE drafts SET letter = NULL, version = version + 1 "
            "WHERE id = $1 AND letter IS NOT NULL",
            draft_id,
        )

    async def get(self, draft_id: str) -> Draft | None:
        row = await self._pool.fetchrow(f"{_OPEN} AND id = $1", draft_id)
        return _draft(row) if row else None

    async def fate(self, draft_id: str) -> str:
        """Of one that is no longer open."""
        states = await self._pool.fetchval(
            "SELECT array_agg(state) FROM sendings WHERE starts_with(key, $1)", draft_id
        )
        if not states:
            return "That one was discarded, and never sent."
        if "sent" in states:
            return "That one has already been sent."
        return "That one was discarded. I had tried to send it, and can't tell whether it went."

    async def latest(self, limit: int) -> list[Draft]:
        """The one that was last spoken of comes first."""
        rows = await self._pool.fetch(f"{_OPEN} ORDER BY at DESC, seq DESC LIMIT $1", limit)
        return [_draft(row) for row in rows]

    async def _still_open(self, draft_id: str) -> Draft:
        if draft := await self.get(draft_id):
            return draft
        raise Refused(409, "That draft has been sent or discarded.")

    def _checked(self, letter: Letter) -> object:
        if not letter.to:
            raise Refused(422, "A mail needs someone to go to.")
        if len(letter.words) > LONGEST_BODY:
            raise Refused(413, f"A draft holds {LONGEST_BODY:,} characters at most.")
        compose(letter.outgoing(), "", self._clock.now())
        return _LETTER.dump_python(letter, mode="json")


def letter_of(stored: object) -> Letter:
    return _LETTER.validate_python(stored)


def _draft(row: Record) -> Draft:
    letter = letter_of(row["letter"])
    return Draft(
        row["id"], letter, row["version"], row["filed"], row["task_ids"], row["may_have_gone"]
    )
