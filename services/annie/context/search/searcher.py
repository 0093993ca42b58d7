"""A search, from the query to segments."""

import time

from annie.context.search.catalog import Limits
from annie.context.search.confidence import confidence
from annie.context.search.index import Index
from annie.context.search.question import Question, read_question
from annie.context.search.ranking import Ranked, rank
from annie.context.segments.table import SegmentTable
from annie.core.audit import Auditor
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.wire.search import Found, SearchQuery, SearchResults

# What was just said should be found at once, but a large import must not hold up a search.
_BACKLOG_WORTH_WAITING_FOR = 128
_LONGEST_WAIT = 3.0


class Searcher:
    def __init__(self, settings: Settings, pool: Pool, index: Index, audit: Auditor) -> None:
        self._settings = settings
        self._pool = pool
        self._table = SegmentTable(pool, settings.zone)
        self._index = index
        self._audit = audit

    async def search(self, query: SearchQuery) -> SearchResults:
        began = time.perf_counter()
        changes = await self._pool.fetchval("SELECT changes FROM progress")
        if 0 < changes - self._index.indexed <= _BACKLOG_WORTH_WAITING_FOR:
            await self._index.reach(changes, _LONGEST_WAIT)
        question, rarity, ranked = await self._index.run(lambda: self._rank(query))
        segments = await self._table.at_rows(
            [row for result in ranked for row in (result.row, *result.neighbours)]
        )
        # The index can lag a revision, so the table has the last word on what may be seen.
        if query.scope == "family":
            segments = {row: found for row, found in segments.items() if found.scope == "family"}

        def judge(result: Ranked) -> Found:
            segment = segments[result.row]
            near = [segments[row] for row in result.neighbours if row in segments]
            sure = confidence(question, rarity, self._index.terms, segment, near, result.similarity)
            return Found(**dict(segment), score=round(result.score, 4), confidence=round(sure, 3))

        results = await self._index.run(lambda: [judge(r) for r in ranked if r.row in segments])
        self._audit.emit(
            Creature.MNEMOSYNE,
            "memory_searched",
            "found" if results else "nothing",
            "Ranked by words and meaning: {results} results in {milliseconds} ms.",
            results=len(results),
            milliseconds=round((time.perf_counter() - began) * 1000, 1),
        )
        return SearchResults(results=results)

    def _rank(self, query: SearchQuery) -> tuple[Question, dict[str, float], list[Ranked]]:
        index = self._index
        since, until = query.bounds(self._settings.zone)
        limits = Limits(
            family_only=query.scope == "family",
            period=(since.timestamp(), until.timestamp()) if query.since or query.until else None,
        )
        question = read_question(query.q, index.terms, index.catalog.speakers)
        ranked = rank(index, question, limits, query.offset + query.limit)[query.offset :]
        return question, {term: index.keywords.rarity(term) for term in question.terms}, ranked
