"""A file of records of one size, read through a memory map."""

import mmap
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annie.core.files import sync

Counts = NDArray[np.int32]

_KEPT_MAPPED = 128_000_000
_BLANKED_AT_ONCE = 100_000


class Records:
    def __init__(self, file: Path, kind: np.dtype[Any]) -> None:
        self.kind = kind
        self._file = file
        self._descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
        self.reveal()

    def __len__(self) -> int:
        """How many are revealed."""
        return len(self._mapped)

    def append(self, records: NDArray[Any]) -> int:
        """As `write`, at the end. Returns the place of the first."""
        first = self._written()
        self.write(first + np.arange(len(records)), records)
        return first

    def write(self, places: NDArray[np.int64], records: NDArray[Any]) -> None:
        """Durably. Records past the old end are not seen until `reveal`."""
        breaks = np.flatnonzero(np.diff(places) != 1) + 1
        for run, block in zip(np.split(places, breaks), np.split(records, breaks), strict=True):
            start = int(run[0]) * self.kind.itemsize if len(run) else 0
            if os.pwrite(self._descriptor, block.tobytes(), start) < block.nbytes:
                raise OSError("the disk is full")
        sync(self._descriptor)

    def blank(self, places: NDArray[np.int64]) -> None:
        for start in range(0, len(places), _BLANKED_AT_ONCE):
            some = places[start : start + _BLANKED_AT_ONCE]
            self.write(some, np.zeros(len(some), self.kind))

    def reveal(self) -> None:
        size = self._written() * self.kind.itemsize
        self._map = mmap.mmap(self._descriptor, size, access=mmap.ACCESS_READ) if size else None
        self._mapped = np.frombuffer(self._map or b"", self.kind)

    def read(self, places: NDArray[np.int64]) -> NDArray[Any]:
        """Zeros stand for records that are not revealed yet."""
        if self._written() < len(self):  # Touching the map past the file's end would be fatal.
            self.reveal()
        revealed = places < len(self)
        if revealed.all():
            return self._mapped.take(places, axis=0)
        records = np.zeros(len(places), self.kind)
        records[revealed] = self._mapped[places[revealed]]
        return records

    def read_runs(self, firsts: NDArray[np.int64], counts: Counts) -> tuple[NDArray[Any], Counts]:
        """The runs one after another, and their lengths."""
        counts = self.held(firsts, counts)
        return self.read(runs(firsts, counts)), counts

    def held(self, firsts: NDArray[np.int64], counts: Counts) -> Counts:
        """`counts`, with 0 for a run that is not in the file: a damaged record may give any."""
        room = len(self) - counts.astype(np.int64)
        return np.where((firsts >= 0) & (counts >= 0) & (firsts <= room), counts, 0)

    def is_in_place(self) -> bool:
        """False if the file was deleted or replaced while it was open."""
        with suppress(FileNotFoundError):
            return os.path.samestat(os.fstat(self._descriptor), self._file.stat())
        return False

    def release(self) -> None:
        """Hand a large file's pages back to the system's cache."""
        if self._map and len(self._map) > _KEPT_MAPPED:
            self._map.madvise(mmap.MADV_DONTNEED)

    def close(self) -> None:
        os.close(self._descriptor)

    def _written(self) -> int:
        return os.fstat(self._descriptor).st_size // self.kind.itemsize


def runs(firsts: NDArray[np.int64], counts: Counts) -> NDArray[np.int64]:
    """The places of each run of records, one run after another."""
    starts = np.cumsum(counts) - counts
    return np.asarray(np.repeat(firsts - starts, counts) + np.arange(counts.sum()))
