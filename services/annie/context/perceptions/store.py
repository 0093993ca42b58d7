"""Filing perceptions, finding them by their words, and letting them go."""

import asyncio
from collections.abc import Sequence, Set
from datetime import datetime, timedelta

from annie.context.rows import in_zone
from annie.context.search.terms import Terms
from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.fingerprints import shows
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.core.wire.fields import to_utc
from annie.core.wire.perceptions import (
    HYPOTHESIS,
    SUREST_HYPOTHESIS,
    NewPerception,
    Perception,
    PerceptionQuery,
    Perceptions,
)
from annie.core.wire.segments import Stored
from annie.core.words import FUNCTION_WORDS, folded_words

_KEPT = timedelta(days=30)
MOST_OF_A_SOURCE = 200
_MOST_OF_A_KIND = 3000


class PerceptionStore:
    def __init__(self, settings: Settings, clock: Clock, pool: Pool) -> None:
        self._zone = settings.zone
        self._terms = Terms(settings.language)
        self._clock = clock
        self._pool = pool

    async def file(self, perceptions: Sequence[NewPerception]) -> Stored:
        now = self._clock.now()
        rows = []
        for one in perceptions:
            rows.append(self._row(one, now))
            await asyncio.sleep(0)  # The stemmer cannot be shared with a thread.
        stored = await self._pool.fetch(
            "INSERT INTO perceptions SELECT * FROM jsonb_populate_recordset(NULL::perceptions, $1) "
            "ON CONFLICT DO NOTHING RETURNING id",
            rows,
        )
        await self.thin()
        return Stored(stored=len(stored), duplicates=len(rows) - len(stored))

    async def find(self, query: PerceptionQuery) -> Perceptions:
        asked = query.q or ""
        telling = " ".join(word for word in folded_words(asked) if word not in FUNCTION_WORDS)
        matching = (
            "FROM perceptions WHERE at >= $1 AND at < $2 AND kind = coalesce($3, kind) "
            "AND ($4::text IS NULL OR feed = $4) AND terms @> $5"
        )
        terms = self._terms.of_segment(telling or asked)
        values = (*query.bounds(self._zone), query.kind, query.feed, terms)
        rows = await self._pool.fetch(
            f"SELECT {', '.join(Perception.model_fields)} {matching} "
            "ORDER BY at DESC, id LIMIT $6 OFFSET $7",
            *(*values, query.limit, query.offset),
        )
        return Perceptions(
            total=await self._pool.fetchval(f"SELECT count(*) {matching}", *values),
            perceptions=[Perception(**in_zone(row, self._zone)) for row in rows],
        )

    async def thin(self) -> None:
        await self._pool.execute(
            "DELETE FROM perceptions WHERE filed_at < $1", self._clock.now() - _KEPT
        )
        for group, most in (("kind, source", MOST_OF_A_SOURCE), ("kind", _MOST_OF_A_KIND)):
            await self._pool.execute(
                "DELETE FROM perceptions WHERE id IN (SELECT id FROM (SELECT id, row_number() OVER "
                f"(PARTITION BY {group} ORDER BY filed_at DESC, at DESC) AS place "
                "FROM perceptions) AS _ WHERE place > $1)",
                most,
            )

    def _row(self, one: NewPerception, now: datetime) -> dict[str, object]:
        return one.model_dump() | {
            "id": one.id or derived_id(one.kind, one.source, one.title, one.text, one.link, one.at),
            "at": (to_utc(one.at, self._zone) if one.at else now).isoformat(),
            "confidence": min(one.confidence, SUREST_HYPOTHESIS if one.kind == HYPOTHESIS else 1),
            "terms": sorted({*self._terms.of_segment(f"{one.source}\n{one.title}\n{one.text}")}),
            "filed_at": now.isoformat(),
        }


async def perceptions_showing(pool: Pool, prints: Set[int]) -> list[str]:
    """Those that show forgotten words: a feed can be private, or carry what was saved."""
    rows = await pool.fetch(
        "SELECT id, concat_ws(E'\\n', source, title, text, summary) AS words FROM perceptions"
    )
    return await asyncio.to_thread(lambda: [r["id"] for r in rows if shows(prints, r["words"])])


async def drop_perceptions(pool: Pool, prints: Set[int]) -> None:
    copies = await perceptions_showing(pool, prints)
    await pool.execute("DELETE FROM perceptions WHERE id = ANY($1)", copies)
