"""The search index on disk, and keeping it level with the segments table."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

import numpy as np
import structlog

from annie.context.search.catalog import ENTRY_COLUMNS, Catalog, Entry
from annie.context.search.embedder import Embedder, Vector
from annie.context.search.keywords import Keywords
from annie.context.search.terms import Terms
from annie.context.search.vectors import Vectors
from annie.core.database import Pool, transaction
from annie.core.files import replace_file
from annie.core.settings import Settings
from annie.core.wire.fields import Wire

log = structlog.get_logger()

Result = TypeVar("Result")

_LAYOUT = 1  # Raise it when terms or files change, and every index is made again.
_BATCH = 128
_EMBEDDING_THREADS = 2


class _State(Wire):
    recipe: str
    indexed: int = 0
    """The last change in the segments table that both indexes hold."""


class Index:
    """Everything in memory is read and changed on one thread, through `run`."""

    def __init__(self, folder: Path, state: _State, terms: Terms, embedder: Embedder) -> None:
        self._folder = folder
        self._state = state
        self.terms = terms
        self.embedder = embedder
        self.catalog = Catalog()
        self.keywords = Keywords(folder / "keywords")
        self.vectors = Vectors(folder / "vectors.f16", embedder.dimensions)
        self._reader = ThreadPoolExecutor(1, "search")
        self._writers = ThreadPoolExecutor(_EMBEDDING_THREADS, "index")
        self._advanced = asyncio.Condition()

    @property
    def indexed(self) -> int:
        return self._state.indexed

    async def run(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._reader.submit(work))

    async def load_catalog(self, pool: Pool) -> None:
        async with transaction(pool) as connection:
            cursor = await connection.cursor(f"SELECT {ENTRY_COLUMNS} FROM segments")
            while rows := await cursor.fetch(10_000):
                for row in rows:
                    self.catalog.put(Entry(*row))

    async def advance(self, pool: Pool) -> int:
        """Index the next batch of changes, and say how many there were. Safe to repeat."""
        changes = await pool.fetch(
            f"SELECT {ENTRY_COLUMNS}, text, change FROM segments "
            "WHERE change > $1 ORDER BY change LIMIT $2",
            self.indexed,
            _BATCH,
        )
        if not changes:
            return 0
        entries = [Entry(*change[:-2]) for change in changes]
        texts: list[str] = [change["text"] for change in changes]
        loop = asyncio.get_running_loop()
        vectors = await asyncio.gather(
            *(loop.run_in_executor(self._writers, self.embedder.embed, text) for text in texts)
        )
        state = self._state.model_copy(update={"indexed": changes[-1]["change"]})
        await loop.run_in_executor(
            self._writers, self._write, entries, texts, np.stack(vectors), state
        )
        await self.run(lambda: self._reveal(entries))
        async with self._advanced:
            self._state = state
            self._advanced.notify_all()
        return len(changes)

    async def reach(self, change: int, seconds: float) -> None:
        """Wait a little for the index to hold `change`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), self._advanced:
                await self._advanced.wait_for(lambda: self.indexed >= change)

    def close(self) -> None:
        self._writers.shutdown(cancel_futures=True)
        self._reader.shutdown()
        self.keywords.close()
        self.vectors.close()

    def _write(
        self, entries: list[Entry], texts: list[str], vectors: Vector, state: _State
    ) -> None:
        self.vectors.write([entry.row for entry in entries], vectors)
        self.keywords.write(zip(entries, map(self.terms.of_segment, texts), strict=True))
        replace_file(self._folder / "state.json", state.model_dump_json().encode())

    def _reveal(self, entries: list[Entry]) -> None:
        for entry in entries:
            self.catalog.put(entry)
        self.vectors.reveal([entry.row for entry in entries])
        self.keywords.reveal()


@asynccontextmanager
async def open_index(settings: Settings, pool: Pool, embedder: Embedder) -> AsyncIterator[Index]:
    """An index that is missing, unreadable or made another way is started afresh."""
    folder = index_folder(settings.home)
    fresh = _State(recipe=f"{_LAYOUT} {settings.language} {embedder.name} {embedder.dimensions}")
    changes = await pool.fetchval("SELECT changes FROM progress")
    terms = Terms(settings.language)
    try:
        state = _State.model_validate_json((folder / "state.json").read_bytes())
        whole = (folder / "keywords/meta.json").exists() and (folder / "vectors.f16").exists()
        if state.recipe != fresh.recipe or state.indexed > changes or not whole:
            raise ValueError("the index does not fit")
        index = Index(folder, state, terms, embedder)
    except (OSError, ValueError):
        log.info("index_started_afresh", changes=changes)
        remove_index(settings.home)
        folder.mkdir(mode=0o700)
        index = Index(folder, fresh, terms, embedder)
    try:
        await index.load_catalog(pool)
        yield index
    finally:
        await asyncio.to_thread(index.close)


def index_folder(home: Path) -> Path:
    return home / "index"


def remove_index(home: Path) -> None:
    (index_folder(home) / "state.json").unlink(missing_ok=True)
    shutil.rmtree(index_folder(home), ignore_errors=True)
