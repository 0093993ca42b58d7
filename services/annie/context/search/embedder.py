"""Text to vectors."""

from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from annie.context.search.model import EMBEDDING_MODEL, TOKENIZER, WEIGHTS

Vector = NDArray[np.float32]

_MOST_TOKENS = 256


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Vectors made under another name are not comparable, and are made again."""

    @property
    def dimensions(self) -> int: ...

    def embed(self, text: str) -> Vector:
        """A unit vector. Blocking, and safe to call from several threads."""


class OnnxEmbedder:
    name = EMBEDDING_MODEL

    def __init__(self, folder: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # It holds on to hundreds of megabytes.
        self._session = onnxruntime.InferenceSession(
            folder / WEIGHTS, options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self.dimensions = len(self.embed("size"))

    def embed(self, text: str) -> Vector:
        # One text a call: with int8 weights, a vector would depend on the rest of its batch.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean))
