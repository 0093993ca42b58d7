"""Calls to context about her thoughts, and the one search of all five kinds of memory."""

import asyncio

from annie.core.clients.base import Client, fields
from annie.core.wire.search import SearchQuery, SearchResults
from annie.core.wire.thoughts import (
    IMPRESSION_KINDS,
    Impression,
    Impressions,
    Kept,
    NewThought,
    Recalled,
    RecallQuery,
    ThoughtQuery,
    Thoughts,
    Told,
)


class ThoughtCalls(Client):
    async def think(self, thought: NewThought) -> Kept:
        return await self._call(Kept, "POST", "/v1/thoughts", json=fields(thought))

    async def thoughts(self, query: ThoughtQuery) -> Thoughts:
        return await self._call(Thoughts, "GET", "/v1/thoughts", params=fields(query))

    async def note_told(self, thoughts: list[str]) -> None:
        if thoughts:
            told = Told(thoughts=thoughts)
            await self._call(Told, "POST", "/v1/thoughts/told", json=fields(told))

    async def recall(self, query: RecallQuery) -> Recalled:
        found, impressions = await asyncio.gather(self._evidence(query), self.impressions(query))
        return Recalled(
            episodes=found.results if "episodes" in query.kinds else [],
            knowledge=found.facts[: query.limit] if "knowledge" in query.kinds else [],
            impressions=impressions,
        )

    async def impressions(self, query: RecallQuery) -> list[Impression]:
        if set(query.kinds).isdisjoint(IMPRESSION_KINDS):
            return []
        found = await self._call(Impressions, "POST", "/v1/impressions", json=fields(query))
        return found.impressions

    async def _evidence(self, query: RecallQuery) -> SearchResults:
        if set(query.kinds).issubset(IMPRESSION_KINDS):
            return SearchResults(results=[])
        search = SearchQuery(**query.model_dump(exclude={"kinds"}))
        return await self._call(SearchResults, "POST", "/v1/search", json=fields(search))
