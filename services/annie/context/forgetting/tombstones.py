"""Keeping what was forgotten from coming back, by its id or by when it was said."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from annie.context.log.records import KeptSegment
from annie.core.database import Pool
from annie.core.wire.heard import Heard

# How far apart two routes may date the same words: with and without an id that ties their clocks.
_TIED_DRIFT = timedelta(seconds=30)
_UNTIED_DRIFT = timedelta(minutes=5)


class Tombstones:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool

    async def barred(self, segments: Sequence[KeptSegment]) -> set[str]:
        """Under another id, a message is known by its time and its length."""
        rows = await self._pool.fetch(
            """
            SELECT id
            FROM unnest($1::text[], $2::timestamptz[], $3::integer[]) AS new (id, at, size)
            WHERE EXISTS (SELECT FROM tombstones WHERE segment = id)
               OR EXISTS (SELECT FROM tombstones WHERE said_at = at AND length = size)
               OR EXISTS (SELECT FROM forgotten_spans WHERE since <= at AND at < until)
            """,
            [segment.id for segment in segments],
            [segment.said_at for segment in segments],
            [len(segment.text) for segment in segments],
        )
        return {row["id"] for row in rows}

    async def barred_turns(self, heard: Heard) -> set[str]:
        """Another route words and dates a sentence differently, so all near it is turned away."""
        if not await self._pool.fetchval("SELECT forgotten > 0 FROM progress"):
            return set()
        drift = await self.drift(heard) if heard.finished else None
        shifts = [timedelta(), *filter(None, [drift])]
        turns = [(t.id, t.said_at + by, t.ended_at + by) for t in heard.turns for by in shifts]
        rows = await self._pool.fetch(
            """
            SELECT id FROM unnest($1::text[], $2::timestamptz[], $3::timestamptz[])
                AS new (id, began, ended)
            WHERE EXISTS (SELECT FROM tombstones WHERE segment = id)
               OR EXISTS (SELECT FROM forgotten_spans WHERE since <= ended AND began < until)
               OR EXISTS (
                SELECT FROM tombstones WHERE route IS NOT NULL
                AND said_at BETWEEN began - interval '1 day' AND ended + $5::interval
                AND CASE WHEN route = $4
                    THEN ($6 OR route ^@ 'listen-')  -- Another listener may have heard it too.
                        AND (said_at = began OR (said_at < ended AND began < ended_at))
                    ELSE began <= ended_at + $5::interval AND ($6 OR began <= forgotten_at) END)
            """,
            *([turn[column] for turn in turns] for column in range(3)),
            heard.route,
            _UNTIED_DRIFT if drift is None else _TIED_DRIFT,
            bool(heard.finished),
        )
        return {row["id"] for row in rows}

    async def touch(self, day: date, zone: ZoneInfo) -> bool:
        """Whether anything said on that day was forgotten."""
        start, end = (datetime.combine(day + timedelta(days=n), time(), zone) for n in (0, 1))
        touched: bool = await self._pool.fetchval(
            "SELECT EXISTS (SELECT FROM tombstones WHERE said_at >= $1 AND said_at < $2) "
            "OR EXISTS (SELECT FROM forgotten_spans WHERE since < $2 AND $1 < until)",
            *(start, end),
        )
        return touched

    async def drift(self, heard: Heard) -> timedelta | None:
        """How far her clock is ahead of a finished conversation's, if an id ties the two."""
        times = {turn.id: turn.said_at for turn in heard.turns}
        tie = await self._pool.fetchrow(
            "SELECT segment, said_at FROM tombstones WHERE segment = ANY($1) "
            "UNION ALL SELECT id, said_at FROM segments WHERE id = ANY($1) LIMIT 1",
            list(times),
        )
        return tie["said_at"] - times[tie["segment"]] if tie else None
