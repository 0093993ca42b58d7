"""Keeping thoughts, and letting them go."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta

from annie.context.forgetting.thinning import Doomed
from annie.context.parts import Parts
from annie.context.perceptions.store import perceptions_showing
from annie.context.rows import in_zone
from annie.context.search.terms import Terms
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.fingerprints import shows
from annie.core.ids import derived_id
from annie.core.wire.fields import to_utc
from annie.core.wire.thoughts import ErasedThoughts, Kept, NewThought, Thought

KEPT_FOR = timedelta(days=90)
MOST_KEPT = 5000
# A forgetting holds from the moment that it is logged, a little before it is swept.
STANDING = """text IS NOT NULL
    AND NOT EXISTS (SELECT FROM tombstones WHERE segment = ANY(thoughts.segments))"""
_INHERITED = """ARRAY(
    WITH RECURSIVE line AS (
        SELECT thoughts.id
        UNION SELECT unnest(one.thoughts) FROM line JOIN thoughts one USING (id)
    ) SELECT DISTINCT unnest(one.segments) FROM line JOIN thoughts one USING (id))"""
_BLANK = "text = NULL, terms = '{}', meaning = NULL, embedder = NULL"


class ThoughtStore:
    def __init__(self, parts: Parts) -> None:
        self._zone = parts.settings.zone
        self._terms = Terms(parts.settings.language)
        self._clock = parts.clock
        self._pool = parts.pool
        self._ledger = parts.ledger
        self._audit = parts.audit
        self._turn = asyncio.Lock()  # No thought slips in behind a sweep.

    async def keep(self, new: NewThought) -> Kept:
        now = self._clock.now()
        at = to_utc(new.at, self._zone) if new.at else now
        thought_id = new.id or derived_id(
            "thought", new.text, new.at or now.date(), new.segments, new.perceptions
        )
        await self._ledger.catch_up()
        async with self._turn:
            is_doomed = await self._draws_on_forgotten(new)
            text = None if is_doomed else new.text
            is_new = await self._pool.fetchval(
                "INSERT INTO thoughts (id, at, text, written_by, segments, perceptions, thoughts, "
                "forgotten, terms, filed_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) "
                "ON CONFLICT DO NOTHING RETURNING true",
                *(thought_id, at, text, new.written_by),
                *([*dict.fromkeys(ids)] for ids in (new.segments, new.perceptions, new.thoughts)),
                *(is_doomed, sorted({*self._terms.of_segment(text or "")}), now),
            )
        if is_new:
            self._report(new, is_doomed)
            await self.thin()
        kept = await self.read([thought_id])
        return Kept(thought=kept[0] if kept else None, is_new=bool(is_new and kept))

    async def read(self, ids: Sequence[str], *, inherited: bool = False) -> list[Thought]:
        rows = await self._pool.fetch(
            "SELECT id, text, at, written_by, perceptions, thoughts, "
            f"{_INHERITED if inherited else 'segments'} AS segments FROM thoughts "
            f"WHERE id = ANY($1) AND {STANDING} ORDER BY array_position($1, id)",
            ids,
        )
        return [Thought(**in_zone(row, self._zone)) for row in rows]

    async def note_told(self, ids: Sequence[str]) -> None:
        await self._pool.execute(
            "UPDATE thoughts SET told_at = $2 WHERE id = ANY($1)", ids, self._clock.now()
        )

    async def erase(self, thought_id: str | None) -> ErasedThoughts:
        """All of them, if none is named."""
        erased = await self._pool.fetch(
            f"UPDATE thoughts SET {_BLANK} WHERE text IS NOT NULL AND id = coalesce($1, id) "
            "RETURNING id",
            thought_id,
        )
        if thought_id is not None and not erased:
            raise Refused(404, "There is no thought with that id.")
        self._audit.emit(
            Creature.CUTTLEFISH,
            "thoughts_erased",
            "erased",
            "The owner erased {thoughts} of her thoughts.",
            thoughts=len(erased),
        )
        return ErasedThoughts(erased=len(erased))

    async def forget(self, doomed: Doomed) -> None:
        """Those that the speech prompted, that show its words, or that build on one of these."""
        async with self._turn:
            rows = await self._pool.fetch("SELECT id, at, text FROM thoughts WHERE text > ''")
            copies = await asyncio.to_thread(
                lambda: [
                    row["id"]
                    for row in rows
                    if any(since <= row["at"] < until for since, until in doomed.spans)
                    or shows(doomed.prints, row["text"])
                ]
            )
            await self._pool.execute(
                f"""
                WITH RECURSIVE doomed AS (
                    SELECT id FROM thoughts
                    WHERE id = ANY($1) OR segments && $2 OR perceptions && $3
                    UNION SELECT heir.id FROM doomed
                    JOIN thoughts heir ON heir.thoughts @> ARRAY[doomed.id]
                ), swept AS (UPDATE thought_sweep SET at = $4)
                UPDATE thoughts SET {_BLANK}, forgotten = true WHERE id IN (TABLE doomed)
                """,
                copies,
                [*doomed.segments, *doomed.borrowers],
                await perceptions_showing(self._pool, doomed.prints) if rows else [],
                self._clock.now(),
            )

    async def thin(self) -> None:
        """An empty row stays while a thought builds on it, so that forgetting can follow."""
        oldest = self._clock.now() - KEPT_FOR
        passed = "(filed_at < $1 OR place <= (SELECT max(place) FROM thoughts) - $2)"
        await self._pool.execute(
            f"UPDATE thoughts SET {_BLANK} WHERE text IS NOT NULL AND {passed}", oldest, MOST_KEPT
        )
        await self._pool.execute(
            f"DELETE FROM thoughts old WHERE {passed} "
            "AND NOT EXISTS (SELECT FROM thoughts heir WHERE heir.thoughts @> ARRAY[old.id])",
            *(oldest, MOST_KEPT),
        )

    async def _draws_on_forgotten(self, new: NewThought) -> bool:
        draws: bool = await self._pool.fetchval(
            """
            SELECT EXISTS (SELECT FROM tombstones WHERE segment = ANY($1))
                OR EXISTS (SELECT FROM thoughts WHERE id = ANY($2) AND forgotten)
                OR EXISTS (SELECT FROM thought_sweep WHERE $3 < at AND at <= $4)
            """,
            *(new.segments, new.thoughts),
            *(new.began_at and to_utc(new.began_at, self._zone), self._clock.now()),
        )
        return draws

    def _report(self, new: NewThought, is_doomed: bool) -> None:
        """Without its id, which a caller may have made of words."""
        self._audit.emit(
            Creature.JELLYFISH,
            "thought_filed",
            "turned_away" if is_doomed else "kept",
            "It may draw on what was forgotten."
            if is_doomed
            else "Written by {written_by}, from {segments} segments and {perceptions} perceptions.",
            written_by=new.written_by,
            segments=len(new.segments),
            perceptions=len(new.perceptions),
        )
