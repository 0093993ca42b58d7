"""Keeping the pages equal to the log, and the files equal to the pages."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import LiteralString

from asyncpg import Record

from annie.context.forgetting.thinning import Doomed
from annie.context.journal.folder import Folder
from annie.context.journal.sheet import Heading, render
from annie.context.journal.table import STANDING, PageTable, turns_of
from annie.context.parts import Parts
from annie.core.background import to_the_end
from annie.core.creatures import Creature
from annie.core.fingerprints import shows
from annie.core.ids import derived_id
from annie.core.wire.journal import OPENING

_LOOK_SECONDS = 60
_REST_SECONDS = 0.5


def page_id_of(conversation: str) -> str:
    return derived_id("journal", conversation)


class Binder:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._pool = parts.pool
        self._folder = Folder(parts.settings.home)
        self._bell = parts.ledger.new_bell()
        self._turn = asyncio.Lock()
        self._followed = self._forgotten = -1
        self.table = PageTable(parts.pool, parts.settings.zone)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[PageTable]:
        """The pages, up to date and with no other writer. Their files follow afterwards."""
        async with self._turn:
            await self._notice_deletions()
            await self.follow_log()
            await self._write_files()
            yield self.table
            await self._write_files()

    async def step(self) -> None:
        async with self.opened():
            pass
        await asyncio.sleep(_REST_SECONDS)
        await self._bell.wait(_LOOK_SECONDS)

    async def recover(self) -> None:
        """The files may have outlived their database, and no footnote can be written again."""
        await asyncio.to_thread(self._folder.remove_drafts)
        now = self._parts.clock.now()
        for file, sheet in await asyncio.to_thread(self._folder.strays, await self._files()):
            if conversation := sheet.heading.conversation:
                turns, _ = await self.table.transcript(conversation)
                if turns:
                    torn = "DELETE FROM journal_pages WHERE file = $1 AND file_state = 'torn'"
                    await self._pool.execute(torn, file)  # The owner has put it back.
                    await self.table.add(
                        *(page_id_of(conversation), file, sheet.heading, turns),
                        *("written" if sheet.footnote else "no_model", (now, now), sheet.footnote),
                        rests_on=[line.id for line in sheet.lines],
                    )

    async def forget(self, doomed: Doomed) -> None:
        async with self.opened():
            await self._pool.execute(
                "DELETE FROM journal_pages WHERE file_state = 'torn' AND conversation IS NOT NULL "
                "AND NOT EXISTS (SELECT FROM conversations WHERE id = conversation)"
            )
            # A footnote on another page may hold the same words, or the name of who is forgotten.
            rows = await self._pool.fetch(
                "SELECT id, concat(substr(footnote, $1), ' ', notes) FROM journal_pages "
                "WHERE footnote IS NOT NULL OR notes <> '[]'",
                len(OPENING) + 1,
            )
            copies = await asyncio.to_thread(
                lambda: [one for one, words in rows if shows(doomed.prints, words)]
            )
            for page_id in copies:
                row = await self.table.row(page_id)
                await self.table.revise(row, turns_of(row), forgetting=True)
                self.report(page_id, "thinned")
            await asyncio.to_thread(self._folder.purge, doomed, await self._files())

    async def drop_chat_turns(self, ids: Collection[str]) -> None:
        async with self.opened():
            for row in await self._pool.fetch(
                f"SELECT * FROM journal_pages WHERE {STANDING} AND chat_turns && $1", ids
            ):
                left = [turn for turn in turns_of(row) if turn.id not in ids]
                await self.table.revise(row, left, forgetting=True)
                self.report(row["id"], "thinned")

    async def tear_out(self, page_id: str) -> None:
        async with self.opened():
            row = await self.table.row(page_id)
            # The file goes first: after a crash, its absence says the rest.
            await asyncio.to_thread(self._folder.remove, row["file"])
            await self._notice_deletions()

    def report(self, page_id: str, decision: LiteralString) -> None:
        self._parts.audit.emit(
            Creature.PHOENIX, "journal_page", decision, "Page {page} has changed.", page=page_id
        )

    async def _files(self) -> set[str]:
        rows = await self._pool.fetch("SELECT file FROM journal_pages WHERE file_state <> 'torn'")
        return {row["file"] for row in rows}

    async def _notice_deletions(self) -> None:
        for row in await self._pool.fetch(
            "SELECT id FROM journal_pages WHERE file_state IN ('level', 'behind') "
            "AND file NOT IN (SELECT unnest($1::text[]))",
            [name for name in await asyncio.to_thread(self._folder.names) if name.isascii()],
        ):
            await self.table.tear_out(row["id"])
            self.report(row["id"], "torn_out")

    async def follow_log(self, *, again: bool = False) -> None:
        """With the pages opened."""
        await self._parts.ledger.catch_up()
        [(spoken, forgotten)] = await self._pool.fetch("SELECT spoken, forgotten FROM progress")
        if spoken == self._followed and not again:
            return
        for (page_id,) in await self._pool.fetch(
            f"""
            SELECT page.id FROM journal_pages page LEFT JOIN conversations c ON c.id = conversation
            WHERE {STANDING} AND (
                conversation IS NOT NULL AND changed_seq IS DISTINCT FROM coalesce(copied_seq, -1)
                OR $1 AND EXISTS (SELECT FROM tombstones WHERE segment = ANY(page.segments)))
            """,
            forgotten != self._forgotten,
        ):
            await self._copy_again(await self.table.row(page_id))
        self._followed, self._forgotten = spoken, forgotten

    async def _copy_again(self, row: Record) -> None:
        before = turns_of(row)
        turns, seq = before, None
        if row["conversation"]:
            turns, seq = await self.table.transcript(row["conversation"])
        # Asked second, so that what has just left the transcript is known to be forgotten.
        stones = "SELECT segment FROM tombstones WHERE segment = ANY($1)"
        gone = {stone["segment"] for stone in await self._pool.fetch(stones, row["segments"])}
        turns = [turn for turn in turns if gone.isdisjoint(turn.cited)]
        if gone or turns != before:
            await self.table.revise(row, turns, forgetting=bool(gone))
            self.report(row["id"], "thinned" if gone else "revised")
        await self._pool.execute(
            "UPDATE journal_pages SET copied_seq = $2 WHERE id = $1", row["id"], seq
        )

    async def _write_files(self) -> None:
        for row in await self._pool.fetch(
            "SELECT * FROM journal_pages WHERE file_state NOT IN ('level', 'torn')"
        ):
            # A caller that goes away must not free the lock while a thread is still writing.
            await to_the_end(asyncio.to_thread(self._write_file, row))
            await self._pool.execute(
                "DELETE FROM journal_pages WHERE id = $1"
                if row["file_state"] == "void"
                else "UPDATE journal_pages SET file_state = 'level' WHERE id = $1",
                row["id"],
            )

    def _write_file(self, row: Record) -> None:
        if row["file_state"] == "void":
            self._folder.remove(row["file"])
            return
        heading = Heading(row["day"], row["conversation"], row["reasons"], row["revised"])
        content = render(heading, turns_of(row), row["footnote"], self._parts.settings.zone)
        self._folder.write(row["file"], content, over_edits=row["file_state"] == "tainted")
