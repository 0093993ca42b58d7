"""Text to vectors."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from annie.context.search.model import EMBEDDING_MODEL, TOKENIZER, WEIGHTS

Vector = NDArray[np.float32]

_MOST_TOKENS = 256


@dataclass(frozen=True)
class Encoding:
    whole: Vector
    tokens: Vector
    """A vector for each token. A model may give none."""
    spans: NDArray[np.int64]
    """Where each token starts and ends in the text."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Vectors made under another name are not comparable, and are made again."""

    def encode(self, text: str, *, is_question: bool = False) -> Encoding:
        """Blocking, and safe to call from several threads. May raise `Unavailable`."""


class OnnxEmbedder:
    name = EMBEDDING_MODEL

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # It holds on to hundreds of megabytes.
        self._session = onnxruntime.InferenceSession(
            folder / WEIGHTS, options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._unknown = self._tokenizer.token_to_id("[UNK]")

    def encode(self, text: str, *, is_question: bool = False) -> Encoding:
        # One text a call: with int8 weights, a vector would depend on the rest of its batch.
        tokenized = self._tokenizer.encode(text)
        ids = np.array([tokenized.ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        tokens: Vector = self._session.run(None, inputs)[0][0]
        known = ids[0] != self._unknown  # Or all words in foreign scripts would be alike.
        return Encoding(tokens.mean(axis=0), tokens[known], np.array(tokenized.offsets)[known])
