"""Her thoughts, when a message or a note brings them back."""

import asyncio
from collections.abc import Iterable

from annie.core.database import Pool
from annie.core.echoes import own_clauses, without_echoes
from annie.core.words import FUNCTION_WORDS, folded_words, sentences

NOT_EVIDENCE = (
    "That is my own thinking, so I don't keep it as something that happened. "
    "If it is so, tell me in your own words."
)
_LATEST = 200
_FEWEST_BORROWED = 3


async def voiced_thoughts(pool: Pool) -> list[str]:
    latest = "SELECT text FROM turns WHERE is_inner ORDER BY seq DESC LIMIT $1"
    return [row["text"] for row in await pool.fetch(latest, _LATEST)]


async def without_her_thoughts(pool: Pool, text: str) -> str:
    """Without the sentences in which she has lately voiced them, word for word."""
    hers = (clause for voiced in await voiced_thoughts(pool) for clause in own_clauses(voiced))
    return await asyncio.to_thread(without_echoes, text, hers)


def borrows(text: str, hers: Iterable[str], others: Iterable[str]) -> bool:
    """Whether a sentence of it rests mostly on words that only she had used."""
    only_hers = _telling(hers) - _telling(others)
    for sentence in sentences(text):
        told = _telling([sentence])
        if len(told & only_hers) >= max(min(_FEWEST_BORROWED, len(told)), len(told) / 2, 1):
            return True
    return False


def _telling(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in folded_words(text)} - FUNCTION_WORDS
