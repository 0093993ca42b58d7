"""A checksum for each row of the index, over its record and the run that it points at."""

from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from annie.context.search.catalog import Rows
from annie.context.search.records import Records

_FILE = "seals.bin"
_SEALED_AT_ONCE = 20_000


class Seals:
    """`heads` has a record for each row, whose fields `first` and `count` give a run of `tails`."""

    def __init__(self, folder: Path, heads: Records, tails: Records, count: str) -> None:
        self._heads, self._tails, self._count = heads, tails, count
        is_new = not (folder / _FILE).exists()
        self._seals = Records(folder / _FILE, np.dtype("u4"))
        # Earlier releases kept none, and making their vectors again would take hours.
        for start in range(0, len(heads) * is_new, _SEALED_AT_ONCE):
            rows = np.arange(start, min(start + _SEALED_AT_ONCE, len(heads)))
            self._seals.write(rows, self._as_stored(rows))

    def write(self, rows: Rows, heads: NDArray[Any], tails: NDArray[Any]) -> None:
        """Durably. `tails` holds the rows' runs, one after another."""
        self._seals.write(rows, _seals(rows, heads, tails, heads[self._count]))

    def blank(self, rows: Rows) -> None:
        self._seals.blank(rows)

    def broken(self, rows: Rows) -> Rows:
        """Those that are not on disk as they were written."""
        self._seals.reveal()
        return np.compress(self._seals.read(rows) != self._as_stored(rows), rows)

    def are_files_in_place(self) -> bool:
        return all(file.is_in_place() for file in (self._heads, self._tails, self._seals))

    def close(self) -> None:
        self._seals.close()

    def _as_stored(self, rows: Rows) -> NDArray[np.uint32]:
        heads = self._heads.read(rows)
        tails, counts = self._tails.read_runs(heads["first"], heads[self._count])
        self._heads.release()
        self._tails.release()
        return _seals(rows, heads, tails, counts)


def _seals(
    rows: Rows, heads: NDArray[Any], tails: NDArray[Any], counts: NDArray[np.int32]
) -> NDArray[np.uint32]:
    runs = np.split(tails, np.cumsum(counts)[:-1]) if len(rows) else []
    sealed = zip(rows.tolist(), heads, runs, strict=True)
    return np.array(
        [crc32(head.tobytes() + run.tobytes(), row + 1) for row, head, run in sealed], np.uint32
    )
