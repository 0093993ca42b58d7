"""Keeping a reading of each of the owner's turns, level with what the log now says."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from asyncpg import Record

from annie.context.forgetting.thinning import Doomed
from annie.context.listening.spells import is_near_a_child, spells_around
from annie.context.mood.reader import Reader, Reading, reader_name
from annie.context.parts import Parts
from annie.context.segments.heard import route_of
from annie.core.creatures import Creature
from annie.core.voices import is_broadcast

_CHANGES_AT_ONCE = 200
_MOST_WHILE_ASKED = 1500
_UNREAD = """
    SELECT t.* FROM owners_turns t WHERE NOT EXISTS (
        SELECT FROM mood_readings r WHERE segment = id AND r.digest = t.digest AND reader = $1
    )
"""
_KEEP = """
    INSERT INTO mood_readings SELECT $1, $2, $3, $4, $5, $6, $7
    WHERE EXISTS (SELECT FROM owners_turns WHERE id = $1 AND digest = $2)
    ON CONFLICT (segment) DO UPDATE
    SET digest = $2, reader = $3, low = $4, high = $5, starts = $6, ends = $7
"""
_DROP_DISOWNED = """
    DELETE FROM mood_readings USING segments s WHERE segment = s.id
    AND s.change > $1 AND s.change <= $2 AND NOT EXISTS (SELECT FROM owners_turns WHERE id = s.id)
"""


class Readings:
    def __init__(self, parts: Parts) -> None:
        self.enabled = parts.settings.inner_life and parts.settings.language == "en"
        self._pool = parts.pool
        self._embedder = parts.embedder
        self._downloads = parts.settings.cache
        self._audit = parts.audit
        self._name = reader_name(parts.embedder)
        self._bell = parts.ledger.new_bell()
        self._turn = asyncio.Lock()
        self._seen = 0  # From the start each time, since a rebuild numbers the changes anew.

    async def step(self) -> None:
        through = await self._pool.fetchval(
            "SELECT max(change) FROM (SELECT change FROM segments WHERE change > $1 "
            "ORDER BY change LIMIT $2) AS next",
            *(self._seen, _CHANGES_AT_ONCE),
        )
        if through is None:
            await self._bell.wait(60)
            return
        await self._pool.execute(_DROP_DISOWNED, self._seen, through)
        await self._read("change > $2 AND change <= $3", self._seen, through)
        self._seen = through

    async def catch_up(self, since: datetime, until: datetime) -> None:
        """What is asked about does not wait for the loop, unless there is very much of it."""
        if self.enabled:
            newest = f"ORDER BY said_at DESC LIMIT {_MOST_WHILE_ASKED}"
            await self._read(f"said_at >= $2 AND said_at < $3 {newest}", since, until)

    async def forget(self, doomed: Doomed) -> None:
        await self.drop({*doomed.segments, *doomed.latest})

    async def drop(self, segments: set[str]) -> None:
        await self._pool.execute("DELETE FROM mood_readings WHERE segment = ANY($1)", segments)

    async def barred(self, turns: Sequence[Record]) -> set[str]:
        """A broadcast, and all that was heard near a child, who may be taken for the owner."""
        heard = [turn for turn in turns if route_of(turn["source"])]
        spells = await spells_around(self._pool, [t["said_at"] for t in heard]) if heard else []
        spells = spells if any(spell.level == "selective" for spell in spells) else []
        return {turn["id"] for turn in turns if is_broadcast(turn["source"])} | {
            turn["id"] for turn in heard if is_near_a_child(spells, turn["said_at"])
        }

    async def _read(self, which: str, *bounds: object) -> None:
        async with self._turn:
            turns = await self._pool.fetch(f"{_UNREAD} AND {which}", self._name, *bounds)
            barred = await self.barred(turns)
            if not (turns := [turn for turn in turns if turn["id"] not in barred]):
                return
            work = self._audit.glance(Creature.JELLYFISH)
            # A thread for each, so that stopping never waits for a whole batch.
            readings = [await asyncio.to_thread(self._reading, turn["text"]) for turn in turns]
            await self._pool.executemany(
                _KEEP,
                [
                    (turn["id"], turn["digest"], self._name, one.low, one.high, *one.span)
                    for turn, one in zip(turns, readings, strict=True)
                ],
            )
            work.finish(
                "mood_read", "read", "{turns} of the owner's turns were read.", turns=len(turns)
            )

    def _reading(self, text: str) -> Reading:
        return self._reader.read(text)

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self._embedder, self._downloads)
