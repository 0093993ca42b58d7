"""One vector for each row: float16 on disk, and its sign bits in memory."""

import os
from collections.abc import Sequence
from pathlib import Path

import faiss
import numpy as np
from numpy.typing import NDArray

from annie.context.search.catalog import Rows, grown
from annie.context.search.embedder import Vector
from annie.core.files import sync

_RESCORED = 2000
_LOADED_AT_ONCE = 20_000


class Vectors:
    def __init__(self, file: Path, dimensions: int) -> None:
        self._dimensions = dimensions
        self._row_bytes = dimensions * 2
        self._descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
        self._file = file
        self._map()
        self._signs = np.zeros((len(self._stored), -(-dimensions // 8)), np.uint8)
        with file.open("rb") as stored:
            for start in range(0, len(self._stored), _LOADED_AT_ONCE):
                count = min(_LOADED_AT_ONCE, len(self._stored) - start)
                block = np.fromfile(stored, np.float16, count * dimensions).reshape(count, -1)
                self._signs[start : start + count] = _sign_bits(block)

    def __len__(self) -> int:
        return len(self._stored)

    def write(self, rows: Sequence[int], vectors: Vector) -> None:
        """Durably. Searches do not see them until `reveal`."""
        for row, vector in zip(rows, vectors.astype(np.float16), strict=True):
            if (
                os.pwrite(self._descriptor, vector.tobytes(), row * self._row_bytes)
                < self._row_bytes
            ):
                raise OSError("the disk is full")
        sync(self._descriptor)

    def reveal(self, rows: Sequence[int]) -> None:
        self._map()
        self._signs = grown(self._signs, len(self._stored))
        self._signs[rows] = _sign_bits(self._stored[rows])

    def nearest(self, query: Vector, among: Rows | None, count: int) -> Rows:
        """FAISS narrows the field by sign bits; the survivors are compared in full."""
        rows = np.arange(len(self)) if among is None else among[among < len(self)]
        if len(rows) > _RESCORED:
            signs = self._signs[: len(self)] if among is None else self._signs[rows]
            _, found = faiss.knn_hamming(_sign_bits(query[None]), signs, _RESCORED)
            rows = rows[found[0]]
        return rows[np.argsort(-self.similarity(query, rows), kind="stable")[:count]]

    def similarity(self, query: Vector, rows: Rows) -> Vector:
        scores = np.zeros(len(rows), np.float32)
        embedded = rows < len(self)
        scores[embedded] = self._stored[rows[embedded]].astype(np.float32) @ query
        return scores

    def close(self) -> None:
        os.close(self._descriptor)

    def _map(self) -> None:
        shape = (os.fstat(self._descriptor).st_size // self._row_bytes, self._dimensions)
        self._stored: NDArray[np.float16] = (
            np.memmap(self._file, np.float16, "r", shape=shape)
            if shape[0]
            else np.zeros(shape, np.float16)
        )


def _sign_bits(vectors: NDArray[np.floating]) -> NDArray[np.uint8]:
    return np.packbits(np.signbit(vectors), axis=1)
