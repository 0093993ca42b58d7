"""Each row's meaning on disk: a byte a dimension for the whole, and a bit for each of its words."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from annie.context.search.catalog import Rows
from annie.context.search.embedder import Vector
from annie.context.search.records import Records, runs
from annie.context.search.seals import Seals
from annie.context.search.signs import Signs, packed
from annie.context.search.space import Meaning

FILES = ("wholes.bin", "words.bin")

_FEWEST_RESCORED = 1000
_MOST_RESCORED = 4000
_LOADED_AT_ONCE = 20_000
# A word is compared on its larger dimensions only, whose signs are the ones that matter.
_SMALL = 0.6


class Vectors:
    def __init__(self, folder: Path, dimensions: int, word_dimensions: int) -> None:
        whole = [("first", "i8"), ("words", "i4"), ("scale", "f4"), ("vector", "i1", dimensions)]
        self._lanes = -(-word_dimensions // 64)
        self._wholes = Records(folder / FILES[0], np.dtype(whole))
        self._words = Records(folder / FILES[1], np.dtype(("u8", (self._lanes,))))
        self.seals = Seals(folder, self._wholes, self._words, "words")
        self._signs = Signs(dimensions, len(self))
        for start in range(0, len(self), _LOADED_AT_ONCE):
            rows = np.arange(start, min(start + _LOADED_AT_ONCE, len(self)))
            self._signs.put(rows, self._wholes.read(rows)["vector"])
            self._wholes.release()

    def __len__(self) -> int:
        return len(self._wholes)

    def write(self, rows: Rows, meanings: Sequence[Meaning]) -> None:
        """Durably. Searches do not see them until `reveal`."""
        words = packed(np.concatenate([meaning.words for meaning in meanings]) < 0)
        first = self._words.append(words)
        vectors = np.stack([meaning.whole for meaning in meanings])
        records = np.zeros(len(rows), self._wholes.kind)
        records["words"] = [len(meaning.words) for meaning in meanings]
        records["first"] = first + np.cumsum(records["words"]) - records["words"]
        records["scale"] = np.maximum(np.abs(vectors).max(axis=1), 1e-9) / 127
        records["vector"] = np.round(vectors / records["scale"][:, None])
        self._wholes.write(rows, records)
        self.seals.write(rows, records, words)

    def reveal(self, rows: Rows) -> None:
        self._words.reveal()
        self._wholes.reveal()
        self._signs.put(rows, self._wholes.read(rows)["vector"])

    def keep_only(self, rows: Rows) -> None:
        """Overwrite every other row, and every word that no row now points at."""
        self._words.reveal()
        self._wholes.reveal()
        unused = np.ones(len(self._words), bool)
        for some in np.array_split(rows, len(rows) // _LOADED_AT_ONCE + 1):
            records = self._wholes.read(some)
            firsts = records["first"]
            unused[runs(firsts, self._words.held(firsts, records["words"]))] = False
        self._wholes.blank(others := np.setdiff1d(np.arange(len(self)), rows))
        self.seals.blank(others)
        self._words.blank(np.flatnonzero(unused))

    def near(self, query: Vector, among: Rows | None, count: int) -> Rows:
        """A field that holds the nearest rows, to be compared in full."""
        among = None if among is None else among[among < len(self)]
        size = len(self) if among is None else len(among)
        rescored = max(count, min(max(size // 100, _FEWEST_RESCORED), _MOST_RESCORED))
        return np.sort(self._signs.nearest(query, among, rescored))

    def wholes(self, rows: Rows) -> Vector:
        records = self._wholes.read(rows)
        vectors: Vector = records["vector"] * records["scale"][:, None]
        return vectors

    def similarity(self, query: Vector, rows: Rows) -> Vector:
        records = self._wholes.read(rows)
        cosines: Vector = (records["vector"].astype(np.float32) @ query) * records["scale"]
        return cosines

    def word_likeness(self, asked: Vector, rows: Rows) -> Vector:
        """For each word asked and each row, how like it the row's nearest word is."""
        likeness = np.zeros((len(asked), len(rows)), np.float32)
        records = self._wholes.read(rows)
        words, counts = self._words.read_runs(records["first"], records["words"])
        worded = counts > 0
        if not worded.any():
            return likeness
        counts, stored = counts[worded], words.T.copy()
        self._words.release()
        large = np.abs(asked) > _SMALL / np.sqrt(asked.shape[1])
        signs, masks = (packed(bits).view(np.uint64)[:, :, None] for bits in (asked < 0, large))
        differing = np.bitwise_count((stored ^ signs) & masks).sum(axis=1, dtype=np.uint16)
        compared = large.sum(axis=1, keepdims=True)
        fewest = np.minimum.reduceat(differing, np.cumsum(counts) - counts, axis=1)
        likeness[:, worded] = (compared - 2.0 * fewest) / np.maximum(compared, 1)
        return likeness

    def close(self) -> None:
        self._wholes.close()
        self._words.close()
        self.seals.close()
