"""The part of the index that needs no model: the owner's shelf and the family's."""

from pathlib import Path

from annie.context.search.catalog import Entries
from annie.context.search.keywords import Document
from annie.context.search.progress import Progress
from annie.context.search.shelf import FILES, Names, Shelf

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
