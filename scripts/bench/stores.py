"""Large homes for the scale benchmark, made without embedding every segment.

The first 10,000 segments are real turns with their real vectors. Each later one is synthesised:
half of one real turn joined to half of another, with a mix of their vectors. All of them go
through the log, the tables and the keyword index as any segment does.
"""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np
from harness import running

from annie.context.log.files import open_log
from annie.context.log.ledger import Ledger
from annie.context.log.records import KeptSegment, Spoken
from annie.context.search.extras import configured_embedder
from annie.context.search.index import index_folder, open_index
from annie.context.search.meanings import Meanings
from annie.context.search.space import Meaning, Space
from annie.context.service import MIGRATIONS
from annie.core.clock import SystemClock
from annie.core.database import open_database
from annie.core.settings import Settings

REAL = 10_000
END = datetime(2024, 1, 1, tzinfo=UTC)

_BATCH = 1000
_TURNS_IN_A_CONVERSATION = 40
_SPAN = timedelta(days=730)
_NOISE = 0.02


class Corpus:
    def __init__(self, turns: Sequence[dict[str, Any]], space: Space) -> None:
        self._turns = turns[:REAL]
        self._meanings = [space.of_segment(one["text"], one["speaker"]) for one in self._turns]
        self._random = np.random.default_rng(0)

    def made(self, row: int) -> tuple[str, str | None, Meaning]:
        if row < len(self._turns):
            return self._turns[row]["text"], self._turns[row]["speaker"], self._meanings[row]
        a, b = row % len(self._turns), int(self._random.integers(len(self._turns)))
        first, second = self._meanings[a], self._meanings[b]
        whole = first.whole + second.whole
        whole += _NOISE * self._random.standard_normal(len(whole), np.float32)
        words = np.concatenate(_halves(first.words, second.words))
        opening, ending = _halves(*(self._turns[one]["text"].split() for one in (a, b)))
        meaning = Meaning(whole / np.linalg.norm(whole), words)
        return " ".join(opening + ending), self._turns[a]["speaker"], meaning


def fill(settings: Settings, corpus: Corpus, size: int) -> None:
    with running(settings.home, "postgres"):
        asyncio.run(_fill(settings, corpus, size))


async def _fill(settings: Settings, corpus: Corpus, size: int) -> None:
    embedder = configured_embedder(settings)
    meanings = Meanings(index_folder(settings.home) / "meanings", embedder, 0)
    with open_log(settings.home) as log:
        async with open_database(settings, "context", MIGRATIONS) as pool:
            for start in range(0, size, _BATCH):
                rows = range(start, min(start + _BATCH, size))
                texts, speakers, made = zip(*map(corpus.made, rows), strict=True)
                segments = [_segment(*one, size) for one in zip(rows, texts, speakers, strict=True)]
                log.append(Spoken(segments=segments), END)
                meanings.write(np.array(rows), made, rows.stop)
            await Ledger(log, pool, SystemClock()).catch_up()
            await pool.execute("VACUUM ANALYZE")
            async with open_index(settings, pool, embedder) as index:
                while await index.advance_keywords(pool):
                    pass
    meanings.close()


def _segment(row: int, text: str, speaker: str | None, size: int) -> KeptSegment:
    conversation, turn = divmod(row, _TURNS_IN_A_CONVERSATION)
    said_at = END - _SPAN * (1 - (row - turn) / size) + timedelta(seconds=5 * turn)
    return KeptSegment(
        id=f"s{row}",
        text=text,
        speaker=speaker,
        is_owner=False,
        said_at=said_at,
        ended_at=said_at,
        conversation=f"c{conversation}",
        source="api",
        origin="overheard",
        scope="private",
    )


def _halves(first: Any, second: Any) -> tuple[Any, Any]:
    return first[: (len(first) + 1) // 2], second[len(second) // 2 :]
