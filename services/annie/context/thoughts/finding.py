"""Searching the three kinds of memory that are never evidence."""

import asyncio
from collections.abc import Sequence

from annie.context.graph.lookup import Graph
from annie.context.parts import Parts
from annie.context.promises.table import PromiseTable
from annie.context.thoughts.closeness import Sense, Senses, closest
from annie.context.thoughts.store import STANDING, ThoughtStore
from annie.core.creatures import Creature
from annie.core.wire.entities import Seen
from annie.core.wire.promises import Promise, PromiseQuery
from annie.core.wire.thoughts import Impression, Impressions, RecallQuery, ThoughtQuery, Thoughts

_AT_ONCE = 32
_MOST_LOOPS = 200
_WORDS = {
    "thoughts": "text",
    "perceptions": "source || ': ' || title || coalesce('. ' || nullif(text, ''), '')",
}
_WITHIN = "at >= $1 AND at < $2"


class Finder:
    def __init__(self, parts: Parts, store: ThoughtStore) -> None:
        self._zone = parts.settings.zone
        self._pool = parts.pool
        self._audit = parts.audit
        self._store = store
        self._graph = Graph(parts.settings, parts.clock, parts.pool)
        self._promises = PromiseTable(parts.pool, self._zone)
        self._senses = Senses(parts.settings.language, parts.embedder)
        self._loop_meanings: dict[int, bytes | None] = {}

    async def thoughts(self, query: ThoughtQuery) -> Thoughts:
        where = f"{_WITHIN} AND written_by = coalesce($3, written_by) AND {STANDING}"
        values = (*query.bounds(self._zone), query.written_by)
        if query.q:
            asked = await self._senses.of_query(query.q)
            ids = [*await self._closest("thoughts", asked, where, values)]
        else:
            newest = f"SELECT id FROM thoughts WHERE {where} ORDER BY at DESC, place DESC"
            ids = [row["id"] for row in await self._pool.fetch(newest, *values)]
        page = query.cut_from(ids)
        thoughts = await self._store.read(page, inherited=query.inherited)
        return Thoughts(total=len(ids), thoughts=thoughts)

    async def impressions(self, query: RecallQuery) -> Impressions:
        kinds = {
            "thoughts": self._thoughts,
            "perceptions": self._perceptions,
            "open_loops": self._open_loops,
        }
        with self._audit.working(Creature.MNEMOSYNE) as work:
            asked = await self._senses.of_query(query.q)
            found = [
                impression
                for kind, find in kinds.items()
                if kind in query.kinds
                for impression in await find(query, asked)
            ]
            work.finish(
                "impressions_searched",
                "found" if found else "nothing",
                "Of what is never evidence: {results} results in {milliseconds} ms.",
                results=len(found),
            )
        return Impressions(impressions=sorted(found, key=lambda one: -one.closeness))

    async def embed_backlog(self) -> bool:
        return any([await self._embed(table) for table in _WORDS])

    async def _thoughts(self, query: RecallQuery, asked: Sense) -> list[Impression]:
        where = f"{_WITHIN} AND {STANDING}"
        best = await self._closest("thoughts", asked, where, query.bounds(self._zone))
        return [
            Impression(kind="thoughts", closeness=best[thought.id], **vars(thought))
            for thought in await self._store.read([*best][: query.limit], inherited=True)
        ]

    async def _perceptions(self, query: RecallQuery, asked: Sense) -> list[Impression]:
        best = await self._closest("perceptions", asked, _WITHIN, query.bounds(self._zone))
        rows = await self._pool.fetch(
            f"SELECT id, {_WORDS['perceptions']}, at FROM perceptions WHERE id = ANY($1)",
            [*best][: query.limit],
        )
        return [
            Impression(
                kind="perceptions",
                id=key,
                text=text,
                at=at.astimezone(self._zone),
                closeness=best[key],
                segments=[],
            )
            for key, text, at in rows
        ]

    async def _open_loops(self, query: RecallQuery, asked: Sense) -> list[Impression]:
        since, until = query.bounds(self._zone)
        view = self._graph.view(Seen(now=query.now))
        page = await self._promises.page(PromiseQuery(limit=_MOST_LOOPS), view, ())
        loops = [one for one in page.promises if since <= one.said_at < until]
        texts = [_loop_in_words(loop) for loop in loops]
        known = {hash(text): self._loop_meanings.get(hash(text)) for text in texts}
        new = [text for text in texts if not known[hash(text)]]
        known.update(zip(map(hash, new), await self._senses.meanings(new), strict=True))
        self._loop_meanings = known
        senses = [Sense(self._senses.terms(text), known[hash(text)]) for text in texts]
        return [
            Impression(
                kind="open_loops",
                id=loops[i].id,
                text=texts[i] + (f", due {due:%A %-d %B %Y}" if (due := loops[i].due) else ""),
                at=loops[i].said_at,
                closeness=closeness,
                segments=sorted({*loops[i].rests_on, *(e.segment for e in loops[i].evidence)}),
            )
            for i, closeness in closest(asked, senses)[: query.limit]
        ]

    async def _closest(
        self, table: str, asked: Sense, where: str, values: Sequence[object]
    ) -> dict[str, float]:
        await self._embed(table)  # What is newest is found at once, whatever the backlog.
        embedder, terms = len(values) + 1, len(values) + 2
        rows = await self._pool.fetch(
            f"SELECT id, ARRAY(SELECT term FROM unnest(terms) term WHERE term = ANY(${terms})), "
            f"CASE WHEN embedder = ${embedder} THEN meaning END "
            f"FROM {table} WHERE {where} ORDER BY at DESC, id",
            *(*values, self._senses.embedder.name, [*asked.terms]),
        )
        senses = [Sense(held, meaning) for _, held, meaning in rows]
        best = await asyncio.to_thread(closest, asked, senses)
        return {rows[i]["id"]: closeness for i, closeness in best}

    async def _embed(self, table: str) -> bool:
        name, words = self._senses.embedder.name, _WORDS[table]
        rows = await self._pool.fetch(
            f"SELECT id, {words} AS words FROM {table} WHERE text IS NOT NULL "
            "AND embedder IS DISTINCT FROM $1 ORDER BY filed_at DESC LIMIT $2",
            *(name, _AT_ONCE),
        )
        meanings = await self._senses.meanings([row["words"] for row in rows])
        pairs = zip(rows, meanings, strict=True)
        done = [(row["id"], meaning, name) for row, meaning in pairs if meaning is not None]
        await self._pool.executemany(
            f"UPDATE {table} SET meaning = $2, embedder = $3 WHERE id = $1 AND text IS NOT NULL",
            done,
        )
        return bool(done)


def _loop_in_words(loop: Promise) -> str:
    other = loop.with_ or "someone"
    return {
        "by_owner": f"The owner is to {loop.what}" + f" (promised to {other})" * bool(loop.with_),
        "to_owner": f"The owner is waiting for {other} to {loop.what}",
        "between_others": f"{other} is to {loop.what}",
    }[loop.direction]
