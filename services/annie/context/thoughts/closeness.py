"""How close short texts are to a query, by their words and their meaning."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import structlog

from annie.context.search.embedder import Embedder
from annie.context.search.space import Space
from annie.context.search.terms import Terms, pieces
from annie.core.errors import Unavailable
from annie.core.words import FUNCTION_WORDS

log = structlog.get_logger()

_WORDS_WEIGHT = 0.35
_CLOSE_ENOUGH = 0.15


@dataclass(frozen=True)
class Sense:
    """A text, as it is compared."""

    terms: Collection[str]
    meaning: bytes | None
    """None until the embedding model has read it, and empty if it does not know the language."""


class Senses:
    def __init__(self, language: str, embedder: Embedder) -> None:
        self.embedder = embedder
        self._terms = Terms(language)
        self._space: Space | None = None

    def terms(self, text: str) -> set[str]:
        telling = (piece.folded for piece in pieces(text) if piece.folded not in FUNCTION_WORDS)
        return set(map(self._terms.stem, telling))

    async def of_query(self, text: str) -> Sense:
        (meaning,) = await self.meanings([text], is_query=True)
        return Sense(self.terms(text), meaning)

    async def meanings(self, texts: Sequence[str], is_query: bool = False) -> list[bytes | None]:
        """Words alone must do while the model is down."""
        try:
            return await asyncio.to_thread(lambda: [self._meaning(t, is_query) for t in texts])
        except Unavailable as error:
            log.warning("embedder_unavailable", error=error)
            return [None] * len(texts)

    def _meaning(self, text: str, is_query: bool) -> bytes:
        space = self._space = self._space or Space(self.embedder)
        meaning = space.of_question(text, []) if is_query else space.of_segment(text, None)
        subject = space.subjects(meaning.whole[None])[0]
        return subject.astype(np.float16).tobytes() if meaning.is_legible else b""


def closest(query: Sense, senses: Sequence[Sense]) -> list[tuple[int, float]]:
    """The places of those that bear on the query, and how closely. Ties keep their order."""
    if not senses:
        return []
    asked = sorted(query.terms)
    holds = np.array([[term in one.terms for term in asked] for one in senses], np.float32)
    rarity = np.log1p(len(senses) / (1 + holds.sum(axis=0)))
    shared = holds @ rarity / max(float(rarity.sum()), 1e-9)
    scores = np.where(shared > 0.49, shared, 0)
    if query.meaning and (known := [i for i, one in enumerate(senses) if one.meaning]):
        vectors = _vectors([senses[i].meaning or b"" for i in known])
        likeness = (vectors @ _vectors([query.meaning])[0]).clip(0, 1)
        scores[known] = _WORDS_WEIGHT * shared[known] + (1 - _WORDS_WEIGHT) * likeness
    best = np.argsort(-scores, kind="stable")
    return [(int(i), round(float(scores[i]), 3)) for i in best if scores[i] >= _CLOSE_ENOUGH]


def _vectors(meanings: Sequence[bytes]) -> np.typing.NDArray[np.float32]:
    flat = np.frombuffer(b"".join(meanings), np.float16)
    return flat.reshape(len(meanings), -1).astype(np.float32)
