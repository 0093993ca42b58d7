"""The sign bits of every row's vector, in memory: a rough search that is quick at any size."""

from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from annie.context.search.catalog import Rows, grown

Bits = NDArray[np.uint8]

_MOST_FROM_A_GPU = 2048
_COUNTING = "mc"  # For thousands of results, twice as fast as a heap.


def packed(bits: NDArray[np.bool_]) -> Bits:
    """Each row as bytes, filled out to a whole number of 64-bit words."""
    whole = np.zeros((len(bits), -(-bits.shape[1] // 64) * 8), np.uint8)
    whole[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1)
    return whole


class Signs:
    def __init__(self, dimensions: int, room: int) -> None:
        self._bits = packed(np.zeros((0, dimensions), bool))
        self._bits = grown(self._bits, room)
        self._size = 0
        self._on_gpu = _gpu_index(self._bits.shape[1] * 8)

    def put(self, rows: Rows, vectors: NDArray[Any]) -> None:
        self._size = max(self._size, int(rows.max()) + 1)
        self._bits = grown(self._bits, self._size)
        self._bits[rows] = packed(vectors < 0)
        if self._on_gpu is not None and rows.min() < self._on_gpu.ntotal:
            self._on_gpu.reset()  # It can only be added to.

    def nearest(self, query: NDArray[Any], among: Rows | None, count: int) -> Rows:
        """`among` of None stands for every row."""
        faiss.omp_set_num_threads(1)  # One query is one thread's work; others would only spin.
        asked = packed(query[None] < 0)
        if among is not None:
            if len(among) <= count:
                return among
            _, places = faiss.knn_hamming(asked, self._bits.take(among, axis=0), count, _COUNTING)
            return np.asarray(among[places[0]], np.int64)
        if self._size <= count:
            return np.arange(self._size)
        if self._on_gpu is None:
            _, rows = faiss.knn_hamming(asked, self._bits[: self._size], count, _COUNTING)
        else:
            if self._on_gpu.ntotal < self._size:
                self._on_gpu.add(self._bits[self._on_gpu.ntotal : self._size])
            _, rows = self._on_gpu.search(asked, min(count, _MOST_FROM_A_GPU))
        return np.asarray(rows[0], np.int64)


def _gpu_index(bits: int) -> Any:
    """Only `faiss-gpu` counts any GPUs."""
    library: Any = faiss
    if not library.get_num_gpus():
        return None
    return library.GpuIndexBinaryFlat(library.StandardGpuResources(), bits)
