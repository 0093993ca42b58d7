"""Calls about the owner's mood."""

from datetime import datetime
from urllib.parse import quote

from annie.core.clients.base import Client, fields
from annie.core.wire.mood import (
    ErasedGuesses,
    Guesses,
    GuessIds,
    GuessSwitch,
    MoodPatterns,
    MoodSpan,
    SpanQuery,
)


class MoodCalls(Client):
    async def mood_span(self, since: datetime, until: datetime) -> MoodSpan:
        query = SpanQuery(since=since, until=until)
        return await self._call(MoodSpan, "GET", "/v1/mood/days", params=fields(query))

    async def mood_patterns(self) -> MoodPatterns:
        return await self._call(MoodPatterns, "GET", "/v1/mood/patterns")

    async def guesses(self) -> Guesses:
        """Only for the owner, and only when they ask: a guess is never volunteered."""
        return await self._call(Guesses, "GET", "/v1/guesses")

    async def erased_guesses(self) -> GuessIds:
        return await self._call(GuessIds, "GET", "/v1/guesses/erased")

    async def switch_guesses(self, enabled: bool) -> Guesses:
        switch = GuessSwitch(enabled=enabled)
        return await self._call(Guesses, "PATCH", "/v1/guesses", json=fields(switch))

    async def erase_guesses(self, only: str | None = None) -> ErasedGuesses:
        path = "/v1/guesses" + (f"/{quote(only, safe='')}" if only else "")
        return await self._call(ErasedGuesses, "DELETE", path)
