"""The part of the index that needs no model: the owner's shelf and the family's."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import numpy as np

from annie.context.search.catalog import ENTRY, Entries
from annie.context.search.entries import entries_after
from annie.context.search.keywords import Document
from annie.context.search.progress import Progress, remove_part
from annie.context.search.shelf import FILES, Names, Shelf
from annie.core.background import to_the_end
from annie.core.database import Pool

SHELVED_AT_ONCE = 1000
_SHELVES = ("all", "family")


class Shelves:
    def __init__(
        self, folder: Path, recipe: str, entries: Entries, names: Names, changes: int
    ) -> None:
        files = [f"{name}/{file}" for name in _SHELVES for file in FILES]
        self.progress = Progress(folder, recipe, files, changes)
        self.everything, self.family = (
            Shelf(folder / name, entries, names, family=name == "family") for name in _SHELVES
        )

    def write(self, entries: Entries, documents: list[Document]) -> None:
        for shelf in (self.family, self.everything):
            shelf.write(entries, documents)
        self.progress.save(int(entries["change"][-1]))

    def close(self) -> None:
        self.everything.close()
        self.family.close()


async def shelve_afresh(
    pool: Pool, folder: Path, recipe: str, write: Callable[[Entries, list[str], Shelves], None]
) -> int:
    """Make closed shelves of the whole table in `folder`. Returns the last change they hold."""
    await asyncio.to_thread(remove_part, folder)
    shelves = await asyncio.to_thread(Shelves, folder, recipe, np.zeros(0, ENTRY), {}, 0)
    try:
        texts, through = [""], 0
        while texts:
            entries, _, texts, through = await entries_after(pool, through, SHELVED_AT_ONCE)
            if texts:
                await to_the_end(asyncio.to_thread(write, entries, texts, shelves))
        shelves.progress.save(through)
    finally:
        await to_the_end(asyncio.to_thread(shelves.close))
    return through
