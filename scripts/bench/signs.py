"""The rough scan of sign bits, on the GPU if `faiss-gpu` is installed, against the CPU's answer."""

import time
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from annie.context.search.signs import Bits, Signs, packed

DIMENSIONS, ROWS, NEAREST, QUERIES = 384, 1_000_000, 2000, 50


def distances(bits: Bits, query: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    return np.sort(np.bitwise_count(bits[rows] ^ packed(query[None] < 0)).sum(axis=1))


def main() -> None:
    random = np.random.default_rng(1)
    vectors = random.integers(-127, 127, (ROWS, DIMENSIONS), np.int8)
    signs = Signs(DIMENSIONS, 0)
    for rows in np.array_split(np.arange(ROWS), 10):
        signs.put(rows, vectors[rows])
        signs.nearest(vectors[0], None, NEAREST)
    vectors[7] = -vectors[7]  # A revised row, which a GPU must load again.
    signs.put(np.array([7]), vectors[7:8])
    bits, ours, on_cpu, same = packed(vectors < 0), [], [], 0
    for query in vectors[:QUERIES]:
        began = time.perf_counter()
        found = signs.nearest(query, None, NEAREST)
        between = time.perf_counter()
        _, [expected] = faiss.knn_hamming(packed(query[None] < 0), bits, NEAREST, "mc")
        ours.append(between - began)
        on_cpu.append(time.perf_counter() - between)
        same += np.array_equal(distances(bits, query, found), distances(bits, query, expected))
    print(f"GPUs: {faiss.get_num_gpus()}. As near as the CPU's: {same} of {QUERIES} queries.")
    print(f"p50: {np.median(ours) * 1000:.2f} ms; on the CPU {np.median(on_cpu) * 1000:.2f} ms.")


if __name__ == "__main__":
    main()
