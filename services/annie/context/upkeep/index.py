"""Checking the search index against its checksums and the table, and bringing it up to date."""

import asyncio
from contextlib import suppress
from time import monotonic

from annie.context.log.ledger import Ledger
from annie.context.log.projection import AS_LOGGED
from annie.context.search.catalog import Entries, Rows
from annie.context.search.entries import entries_between
from annie.context.search.footers import are_intact
from annie.context.search.index import Index
from annie.context.search.shelf import Shelf
from annie.context.search.shelves import SHELVED_AT_ONCE
from annie.context.upkeep.yielding import Overtaken, Yielding
from annie.core.background import to_the_end
from annie.core.database import Pool, transaction
from annie.core.errors import Unavailable
from annie.core.wire.upkeep import Result

_ROWS_AT_ONCE = 5000
_LONGEST_REINDEX = 1800
"""Seconds. The usual loops do the rest, so that the backup is not kept waiting."""
_REPAIRED = (
    "Part of my search index was damaged, so I made it again. Nothing was lost. "
    "If nobody changed the files in index/, have the disk checked."
)
_NO_MODEL = "What is new can be found by its words, but not yet by its meaning. {cause}"
_AS_NEW_CHANGES = """
    WITH counted AS (UPDATE progress SET changes = changes + cardinality($1::bigint[])
                     RETURNING changes - cardinality($1::bigint[]) AS before)
    UPDATE segments SET change = before + place
    FROM counted, unnest($1::bigint[]) WITH ORDINALITY AS spoilt (row, place)
    WHERE segments.row = spoilt.row
"""


class IndexCheck:
    def __init__(self, pool: Pool, ledger: Ledger, index: Index, yielding: Yielding) -> None:
        self._pool = pool
        self._ledger = ledger
        self._index = index
        self._yielding = yielding

    async def run(self) -> Result:
        return await self._yielding.run(self._check)

    async def reindex(self) -> Result:
        """By day the index follows by itself, so there is mostly nothing left."""
        index, until = self._index, monotonic() + _LONGEST_REINDEX
        began = index.indexed
        changes = await self._pool.fetchval("SELECT changes FROM progress")
        try:
            while index.indexed < changes and monotonic() < until:
                await index.advance_keywords(self._pool)
                await index.advance_meanings(self._pool)
        except Unavailable as cause:
            return Result(state="failed", advice=_NO_MODEL.format(cause=cause))
        done = min(index.indexed, changes)
        return Result(counts={"indexed": max(done - began, 0), "waiting": changes - done})

    async def _check(self) -> Result:
        index = self._index
        is_shelved = await self._are_keyword_files_intact()
        rows = await self._pool.fetchval("SELECT rows FROM progress")
        spoilt = rows if await self._discard_lost_vectors() else 0
        for first in range(0, rows, _ROWS_AT_ONCE):
            began = monotonic()
            async with index.standing_still() as through:
                entries = await entries_between(self._pool, range(first, first + _ROWS_AT_ONCE))
                is_shelved, unsound = await to_the_end(
                    asyncio.to_thread(self._examine, entries, is_shelved, *through)
                )
            await self._embed_again(unsound)
            spoilt += len(unsound)
            await asyncio.sleep(monotonic() - began)  # At most half of one core.
        must_reshelve = not is_shelved or await self._has_strays()
        if not await self._yielding.is_clear():
            raise Overtaken  # The table has lost rows that the index is about to lose.
        if must_reshelve:
            await (index.purge if index.meanings else index.reshelve)(self._pool)
        return Result(
            state="repaired" if spoilt or must_reshelve else "ok",
            counts={"rows": rows, "vectors_redone": spoilt, "keywords_redone": int(must_reshelve)},
            # Strays are left by a repair of the table, which is told of itself.
            advice=_REPAIRED if spoilt or not is_shelved else None,
        )

    def _examine(
        self, entries: Entries, is_shelved: bool, shelved: int, embedded: int
    ) -> tuple[bool, Rows]:
        """Whether the keywords are still found sound, and the rows whose vectors are not."""
        settled, meanings = entries[entries["change"] <= shelved], self._index.meanings
        rows = entries["row"][entries["change"] <= embedded]
        return (
            is_shelved and all(shelf.holds(settled) for shelf in self._shelves()),
            meanings.vectors.seals.broken(rows) if meanings else rows,
        )

    async def _are_keyword_files_intact(self) -> bool:
        shelves = self._shelves()
        return all(shelf.contents.seals.are_files_in_place() for shelf in shelves) and all(
            [await asyncio.to_thread(are_intact, shelf.keywords.folder) for shelf in shelves]
        )

    async def _discard_lost_vectors(self) -> bool:
        if self._index.meanings is None:
            with suppress(Unavailable):  # They cannot be opened without the model.
                await self._index.advance_meanings(self._pool)
        meanings = self._index.meanings
        is_lost = meanings is not None and not meanings.vectors.seals.are_files_in_place()
        if is_lost:
            await self._index.discard_meanings()
        return is_lost

    async def _has_strays(self) -> bool:
        """Documents for rows that the table lacks. It gains rows meanwhile, so is asked last."""
        while await self._index.advance_keywords(self._pool) == SHELVED_AT_ONCE:
            pass
        held = len(self._index.everything.keywords)
        rows: int = await self._pool.fetchval("SELECT count(*) FROM segments")
        return held > rows

    def _shelves(self) -> tuple[Shelf, Shelf]:
        return self._index.everything, self._index.family

    async def _embed_again(self, rows: Rows) -> None:
        async def restamp() -> None:
            async with self._ledger.standing_still(), transaction(self._pool) as connection:
                await connection.execute(f"SELECT {AS_LOGGED}")
                await connection.execute(_AS_NEW_CHANGES, rows.tolist())

        if len(rows):
            await to_the_end(restamp())
