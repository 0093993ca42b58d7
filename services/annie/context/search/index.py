"""The search index on disk, and keeping it level with the segments table.

Keywords and meanings follow the table each at its own pace, so that keywords answer while a
model is loading, missing or embedding everything again.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import TypeVar

from annie.context.search.catalog import Entries
from annie.context.search.embedder import Embedder
from annie.context.search.entries import entries_after, every_entry
from annie.context.search.keywords import Document
from annie.context.search.meanings import Meanings
from annie.context.search.names import sounds_in
from annie.context.search.precedence import Precedence
from annie.context.search.progress import remove_part
from annie.context.search.shelf import Names, Shelf
from annie.context.search.shelves import SHELVED_AT_ONCE, Shelves, shelve_afresh
from annie.context.search.space import as_read
from annie.context.search.terms import Terms
from annie.context.search.traits import traits_of
from annie.core.background import to_the_end
from annie.core.batches import batches
from annie.core.database import Pool
from annie.core.settings import Settings

Result = TypeVar("Result")

_LAYOUT = 3  # Raise it when terms, traits or files change, and the keywords are made again.
_EMBEDDING_BATCH = 512
_LOT = 8
"""Texts that a thread takes at a time."""
_EMBEDDING_THREADS = 2
_QUICK_LOAD = 3.0
"""Seconds. Searches do not wait for a model that takes longer to load."""


class Index:
    """Everything in memory is read and changed on one thread, through `run`."""

    def __init__(
        self, settings: Settings, embedder: Embedder, entries: Entries, names: Names, changes: int
    ) -> None:
        self._folder = index_folder(settings.home)
        self._embedder = embedder
        self.terms = Terms(settings.language)
        self._recipe = f"{_LAYOUT} {settings.language}"
        self._shelves = Shelves(self._folder / "keywords", self._recipe, entries, names, changes)
        self._shelving, self._embedding = asyncio.Lock(), asyncio.Lock()
        self._reshelving = asyncio.Lock()
        self.meanings: Meanings | None = None
        """None until the model has answered."""
        self._model_failed = False
        self._load_expected_by = monotonic() + _QUICK_LOAD
        self._reader = ThreadPoolExecutor(1, "search")
        self._writer = ThreadPoolExecutor(1, "keywords")
        self._embedders = ThreadPoolExecutor(_EMBEDDING_THREADS, "embed")
        self._advanced = asyncio.Condition()
        self._in_bulk = False
        """The last batch embedded was full, so what is left is the end of an import."""
        self.precedence = Precedence()

    @property
    def everything(self) -> Shelf:
        return self._shelves.everything

    @property
    def family(self) -> Shelf:
        return self._shelves.family

    @property
    def indexed(self) -> int:
        """The last change in the segments table that every part holds."""
        embedded = self.meanings.progress.indexed if self.meanings else 0
        return min(self._shelves.progress.indexed, embedded)

    async def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        return await asyncio.wrap_future(self._reader.submit(work, *arguments))

    async def advance_keywords(self, pool: Pool) -> int:
        """Index the next batch of changes, and say how many there were. Safe to repeat."""
        async with self._shelving:
            progress = self._shelves.progress
            entries, names, texts, through = await entries_after(
                pool, progress.indexed, SHELVED_AT_ONCE
            )
            if texts:
                await asyncio.wrap_future(self._writer.submit(self.write_keywords, entries, texts))
                for shelf in (self.family, self.everything):
                    await self.run(shelf.reveal, entries, names)
            progress.indexed = through
        await self._announce()
        return len(texts)

    async def advance_meanings(self, pool: Pool) -> int:
        """As `advance_keywords`, but it raises `Unavailable` while the model does."""
        had_failed = True
        try:
            async with self._embedding:
                count = await self._embed_batch(pool)
            had_failed = False
            return count
        finally:
            self._model_failed = had_failed
            await self._announce()

    async def reach(self, change: int, backlog: int, seconds: float) -> None:
        """Wait a little for each part to hold `change`, unless it is over `backlog` behind."""

        def is_ready() -> bool:
            behind = [change - self._shelves.progress.indexed]
            if self.meanings is None:
                behind.append(int(not self._model_failed and monotonic() < self._load_expected_by))
            elif not (self._model_failed or self._in_bulk):
                behind.append(change - self.meanings.progress.indexed)
            return not any(0 < count <= backlog for count in behind)

        if not is_ready():
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds), self._advanced:
                    await self._advanced.wait_for(is_ready)

    async def let_catch_up(self, change: int, seconds: float) -> None:
        """Other heavy work waits here while an import is being made searchable."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), self._advanced:
                await self._advanced.wait_for(
                    lambda: self._model_failed or change - self.indexed <= _EMBEDDING_BATCH
                )

    def write_keywords(self, entries: Entries, texts: list[str], to: Shelves | None = None) -> None:
        turns = zip(entries[["row", "time"]].tolist(), texts, strict=True)
        documents = [
            Document(row, time, self.terms.of_segment(text), sounds_in(text), traits_of(text))
            for (row, time), text in self.precedence.between_searches(turns)
        ]
        (to or self._shelves).write(entries, documents)

    async def purge(self, pool: Pool) -> None:
        """Leave on disk nothing of rows that the table has lost, or of any row's earlier words."""
        await self.reshelve(pool)
        async with self._embedding:
            if self.meanings:
                rows = (await every_entry(pool))[0]["row"]
                await to_the_end(self.run(self.meanings.vectors.keep_only, rows))
            else:  # The model is away, and they cannot be opened without it.
                await asyncio.to_thread(remove_part, self._folder / "meanings")

    def close(self) -> None:
        for threads in (self._embedders, self._writer, self._reader):
            threads.shutdown(cancel_futures=True)
        self._shelves.close()
        if self.meanings:
            self.meanings.close()

    @asynccontextmanager
    async def standing_still(self) -> AsyncIterator[tuple[int, int]]:
        """For checks. Gives the last change that the keywords hold, and that the vectors do."""
        async with self._shelving, self._embedding:
            embedded = self.meanings.progress.indexed if self.meanings else 0
            yield self._shelves.progress.indexed, embedded

    async def discard_meanings(self) -> None:
        """They are then made again, while keywords answer."""
        async with self._embedding:
            if lost := self.meanings:
                self.meanings = None
                await to_the_end(self.run(lost.close))
            await to_the_end(asyncio.to_thread(remove_part, self._folder / "meanings"))

    async def reshelve(self, pool: Pool) -> None:
        """tantivy only marks what it deletes, so a new index is made while the old one answers."""
        folder, draft = self._folder / "keywords", self._folder / "keywords.new"

        def swap(entries: Entries, names: Names) -> None:
            self._shelves.close()
            remove_part(folder)
            draft.rename(folder)
            self._shelves = Shelves(folder, self._recipe, entries, names, through)

        async with self._reshelving:
            through = await shelve_afresh(pool, draft, self._recipe, self.write_keywords)
            async with self._shelving:
                await to_the_end(self.run(swap, *await every_entry(pool)))

    async def _embed_batch(self, pool: Pool) -> int:
        def start(work: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
            return asyncio.wrap_future(self._embedders.submit(work, *arguments))

        if self.meanings is None:
            changes = await pool.fetchval("SELECT changes FROM progress")
            self.meanings = await start(
                Meanings, self._folder / "meanings", self._embedder, changes
            )
        meanings = self.meanings
        entries, names, texts, through = await entries_after(
            pool, meanings.progress.indexed, _EMBEDDING_BATCH
        )
        if texts:
            turns = list(map(as_read, texts, map(names.get, entries["speaker"].tolist())))
            distinct = list(dict.fromkeys(turns))  # Much of speech is "Yeah." and "Okay."
            lots = batches(distinct, _LOT)
            done = await asyncio.gather(
                *(start(meanings.embed, self.precedence.between_searches(lot)) for lot in lots)
            )
            made = dict(zip(distinct, chain.from_iterable(done), strict=True))
            change = int(entries["change"][-1])
            await start(meanings.write, entries["row"], [made[turn] for turn in turns], change)
            await self.run(meanings.reveal, entries["row"], change)
        meanings.progress.indexed = through
        self._in_bulk = len(texts) == _EMBEDDING_BATCH
        return len(texts)

    async def _announce(self) -> None:
        async with self._advanced:
            self._advanced.notify_all()


@asynccontextmanager
async def open_index(settings: Settings, pool: Pool, embedder: Embedder) -> AsyncIterator[Index]:
    folder = index_folder(settings.home)
    if (folder / "state.json").exists():  # The first layout, which had a single state.
        remove_index(settings.home)
    folder.mkdir(mode=0o700, exist_ok=True)
    changes = await pool.fetchval("SELECT changes FROM progress")
    try:
        index = Index(settings, embedder, *await every_entry(pool), changes)
    except (OSError, ValueError):
        remove_part(folder / "keywords")
        index = Index(settings, embedder, *await every_entry(pool), changes)
    try:
        yield index
    finally:
        await asyncio.to_thread(index.close)


def index_folder(home: Path) -> Path:
    return home / "index"


def remove_index(home: Path) -> None:
    for part in ("keywords", "keywords.new", "meanings", ""):
        remove_part(index_folder(home) / part)
