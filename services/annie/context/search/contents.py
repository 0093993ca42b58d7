"""Each row's terms and traits, by row: to look into given rows, where tantivy finds rows."""

from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from annie.context.search.catalog import Rows
from annie.context.search.keywords import Document, Probe
from annie.context.search.records import Records
from annie.context.search.seals import Seals
from annie.context.search.traits import Trait

FILES = ("rows.bin", "terms.bin")


class Contents:
    def __init__(self, folder: Path) -> None:
        row = np.dtype([("first", "i8"), ("count", "i4"), ("traits", "i4")])
        self._rows = Records(folder / FILES[0], row)
        self._terms = Records(folder / FILES[1], np.dtype("u4"))
        self.seals = Seals(folder, self._rows, self._terms, "count")

    def write(self, documents: Sequence[Document]) -> None:
        """Durably. Searches do not see new rows until `reveal`."""
        hashes = [{*map(_of_term, one.terms), *map(_of_sound, one.sounds)} for one in documents]
        terms = np.array([one for row in hashes for one in row], np.uint32)
        first = self._terms.append(terms)
        records = np.zeros(len(documents), self._rows.kind)
        records["count"] = [len(row) for row in hashes]
        records["first"] = first + np.cumsum(records["count"]) - records["count"]
        records["traits"] = [one.traits for one in documents]
        rows = np.array([one.row for one in documents], np.int64)
        self._rows.write(rows, records)
        self.seals.write(rows, records, terms)

    def reveal(self) -> None:
        self._terms.reveal()
        self._rows.reveal()

    def examine(self, probes: Sequence[Probe], rows: Rows) -> tuple[NDArray[np.bool_], Rows]:
        """Which rows meet each probe, and their traits."""
        records = self._rows.read(rows)
        hashes, counts = self._terms.read_runs(records["first"], records["count"])
        owners = np.repeat(np.arange(len(rows)), counts)
        met = np.ones((len(probes), len(rows)), bool)
        uncased = records["traits"] & Trait.UNCASED.value > 0

        def holding(hashed: int) -> NDArray[np.bool_]:
            return np.bincount(owners[hashes == hashed], minlength=len(rows)) > 0

        for line, probe in zip(met, probes, strict=True):
            if probe.term is not None:
                line &= holding(_of_term(probe.term))
            if probe.sound is not None:
                line &= holding(_of_sound(probe.sound)) | (uncased & bool(probe.term))
        return met, records["traits"].astype(np.int64)

    def close(self) -> None:
        self._rows.close()
        self._terms.close()
        self.seals.close()


def _of_term(term: str) -> int:
    return crc32(term.encode())


def _of_sound(sound: str) -> int:
    return _of_term(f"~{sound}")
