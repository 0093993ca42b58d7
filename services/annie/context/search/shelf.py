"""The rows that one audience may search.

The family has a shelf of its own, so that nothing private reaches its results by way of word
counts, neighbouring turns or speakers' names.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from annie.context.search.catalog import Catalog, Entries
from annie.context.search.contents import FILES as CONTENT_FILES
from annie.context.search.contents import Contents
from annie.context.search.keywords import Document, Keywords
from annie.context.search.names import Speakers

FILES = ("meta.json", *CONTENT_FILES)

Names = Mapping[int, str | None]


class Shelf:
    def __init__(self, folder: Path, entries: Entries, names: Names, *, family: bool) -> None:
        self.family = family
        self.keywords = Keywords(folder)
        self.contents = Contents(folder)
        entries = entries[entries["family"]] if family else entries
        self.catalog = Catalog(entries)
        self.speakers = Speakers()
        self._introduce(entries, names)

    def write(self, entries: Entries, documents: Sequence[Document]) -> None:
        kept = [one for one, keep in zip(documents, self._keeps(entries), strict=True) if keep]
        if kept:
            self.contents.write(kept)
        self.keywords.write(entries["row"].tolist(), kept)

    def reveal(self, entries: Entries, names: Names) -> None:
        kept = entries[self._keeps(entries)]
        self.catalog.remove(entries["row"])
        self.catalog.add(kept)
        self._introduce(kept, names)
        self.keywords.reveal()
        self.contents.reveal()

    def holds(self, entries: Entries) -> bool:
        """Whether it has each of these that it should, once and undamaged, and none of the rest."""
        kept = entries[self._keeps(entries)]
        try:
            stored = [self.keywords.count_stored(some["row"]) for some in (entries, kept)]
        except ValueError:
            return False
        is_sealed = not len(self.contents.seals.broken(kept["row"]))
        return stored == [len(kept)] * 2 and is_sealed and self.catalog.agrees_with(kept)

    def close(self) -> None:
        self.keywords.close()
        self.contents.close()

    def _keeps(self, entries: Entries) -> NDArray[np.bool_]:
        return np.asarray(entries["family"] | (not self.family), bool)

    def _introduce(self, entries: Entries, names: Names) -> None:
        for speaker in np.unique(entries["speaker"]).tolist():
            self.speakers.add(speaker, names[speaker])
