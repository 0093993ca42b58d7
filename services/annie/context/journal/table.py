"""The pages' rows. A change to one notes what its file is owed, so that a crash loses nothing."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.context.journal.folder import NAME
from annie.context.journal.sheet import Heading
from annie.context.rows import in_zone
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.wire.journal import (
    FootnoteState,
    Journal,
    JournalEntry,
    JournalPage,
    JournalQuery,
    JournalTurn,
    Reading,
)

STANDING = "file_state NOT IN ('void', 'torn')"
_TITLED = f"""
    SELECT *, (SELECT title FROM conversations WHERE id = conversation)
    FROM journal_pages WHERE {STANDING}
"""
_BEHIND = "CASE file_state WHEN 'level' THEN 'behind' ELSE file_state END"


class PageTable:
    def __init__(self, pool: Pool, zone: ZoneInfo) -> None:
        self._pool = pool
        self._zone = zone

    async def find(self, query: JournalQuery) -> Journal:
        matching = f"{_TITLED} AND day = coalesce($1, day)"
        rows = await self._pool.fetch(
            f"{matching} ORDER BY day DESC, began_at, id LIMIT $2 OFFSET $3",
            *(query.day, query.limit, query.offset),
        )
        return Journal(
            total=await self._pool.fetchval(f"SELECT count(*) FROM ({matching}) AS _", query.day),
            pages=[JournalEntry(**dict(self.page(row))) for row in rows],
        )

    async def row(self, page_id: str) -> Record:
        if row := await self._pool.fetchrow(f"{_TITLED} AND id = $1", page_id):
            return row
        raise Refused(404, "There is no journal page with that id.")

    def page(self, row: Record) -> JournalPage:
        turns = [
            turn.model_copy(update={"said_at": turn.said_at.astimezone(self._zone)})
            for turn in turns_of(row)
        ]
        return JournalPage(
            **in_zone(row, self._zone)
            | {"turns": turns, "length": len(turns), "file": f"{NAME}/{row['file']}"},
            speakers=list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker)),
        )

    async def transcript(self, conversation: str) -> tuple[list[JournalTurn], int | None]:
        """With the record that last changed it. One query, so that the two agree."""
        rows = await self._pool.fetch(
            "SELECT segments.*, changed_seq FROM segments JOIN conversations c "
            "ON c.id = conversation WHERE conversation = $1 ORDER BY said_at, row",
            conversation,
        )
        return [JournalTurn(**row) for row in rows], rows[0]["changed_seq"] if rows else None

    async def add(
        self,
        page_id: str,
        file: str,
        heading: Heading,
        turns: Sequence[JournalTurn],
        state: FootnoteState,
        times: tuple[datetime, datetime],
        footnote: str | None = None,
        rests_on: Collection[str] = (),
    ) -> None:
        """`times` are the clock's and the routine's."""
        await self._pool.execute(
            "INSERT INTO journal_pages (id, turns, chat_turns, began_at, ended_at, segments, file, "
            "day, conversation, reasons, revised, footnote, footnote_state, written_at, looked_at, "
            "file_state) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, "
            "'new') ON CONFLICT DO NOTHING",
            *(page_id, *_columns(turns, heading.conversation, rests_on), file, heading.day),
            *(heading.conversation, heading.reasons, heading.revised, footnote, state, *times),
        )

    async def revise(self, row: Record, turns: Sequence[JournalTurn], *, forgetting: bool) -> None:
        """The footnote stays as it was written, unless words have been forgotten."""
        if not turns:
            await self._empty(row["id"], "void")
            return
        footnote, state = row["footnote"], row["footnote_state"]
        if footnote and forgetting:
            footnote, state = None, "forgotten"
        columns = _columns(turns, row["conversation"], row["segments"] if footnote else ())
        await self._pool.execute(
            "UPDATE journal_pages SET turns = $2, chat_turns = $3, began_at = $4, ended_at = $5, "
            "segments = $6, footnote = $7, footnote_state = $8, revised = $7::text IS NOT NULL, "
            "revision = revision + 1, read_to = 0, notes = '[]', "
            f"file_state = CASE WHEN $9 THEN 'tainted' ELSE {_BEHIND} END WHERE id = $1",
            *(row["id"], *columns, footnote, state, forgetting),
        )

    async def tear_out(self, page_id: str) -> None:
        """Its ids stay, so that the conversation is not copied again."""
        await self._empty(page_id, "torn")

    async def keep_reading(self, page_id: str, reading: Reading) -> None:
        await self._pool.execute(
            "UPDATE journal_pages SET read_to = $2, notes = $3 WHERE id = $1",
            *(page_id, reading.read_to, [note.model_dump() for note in reading.notes]),
        )

    async def lock(self, page_id: str, footnote: str | None) -> None:
        await self._pool.execute(
            "UPDATE journal_pages SET footnote = $2, footnote_state = $3, notes = '[]', "
            f"file_state = {_BEHIND} WHERE id = $1",
            *(page_id, footnote, "written" if footnote else "unsound"),
        )

    async def count(self, day: date) -> int:
        count: int = await self._pool.fetchval(
            "SELECT count(*) FROM journal_pages WHERE day = $1", day
        )
        return count

    async def _empty(self, page_id: str, file_state: str) -> None:
        await self._pool.execute(
            "UPDATE journal_pages SET turns = '[]', segments = '{}', footnote = NULL, "
            "notes = '[]', file_state = $2 WHERE id = $1",
            *(page_id, file_state),
        )


def turns_of(row: Record) -> list[JournalTurn]:
    return [JournalTurn(**turn) for turn in row["turns"]]


def _columns(
    turns: Sequence[JournalTurn], conversation: str | None, rests_on: Collection[str]
) -> tuple[object, ...]:
    ids = [turn.id for turn in turns]
    held = ids if conversation else [segment for turn in turns for segment in turn.cited]
    return (
        [turn.model_dump(mode="json") for turn in turns],
        [] if conversation else ids,
        turns[0].said_at,
        turns[-1].said_at,
        list(dict.fromkeys([*held, *rests_on])),
    )
