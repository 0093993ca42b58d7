from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.context.mood.guesses.keeper import Guesser
from annie.context.mood.keeper import Moods
from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.mood import (
    ArcQuery,
    ErasedGuesses,
    Guesses,
    GuessIds,
    GuessSwitch,
    MoodArc,
    MoodPatterns,
    MoodSpan,
    SpanQuery,
)


def mood_routes(moods: Moods, guesser: Guesser) -> APIRouter:
    router = create_router()

    @router.get("/v1/mood")
    async def read_arc(query: Annotated[ArcQuery, Query()]) -> MoodArc:
        """Estimate the owner's mood through a day, with its peak and its trough."""
        return await moods.arc(query)

    @router.get("/v1/mood/days")
    async def read_days(query: Annotated[SpanQuery, Query()]) -> MoodSpan:
        """Estimate the owner's mood over any stretch of time, day by day."""
        return await moods.span(query)

    @router.get("/v1/mood/patterns")
    async def list_patterns() -> MoodPatterns:
        """List when the owner has sounded brighter or lower, over the last 12 weeks."""
        return await moods.patterns()

    @router.get("/v1/guesses")
    async def list_guesses() -> Guesses:
        """List her guesses at the owner's values and blind spots, with their quotes."""
        return await guesser.read()

    @router.get("/v1/guesses/erased")
    async def list_erased_guesses() -> GuessIds:
        """List the guesses that were erased, and so are never made again."""
        return GuessIds(ids=await guesser.erased())

    @router.patch("/v1/guesses")
    async def switch_guesses(switch: GuessSwitch) -> Guesses:
        """Turn guessing on or off, until the setting itself is changed."""
        return await guesser.switch(switch.enabled)

    @router.delete("/v1/guesses")
    async def erase_guesses() -> ErasedGuesses:
        """Erase every guess. None of them is made again."""
        return await guesser.erase(None)

    @router.delete("/v1/guesses/{guess_id}")
    async def erase_guess(guess_id: Annotated[Id, Path()]) -> ErasedGuesses:
        """Erase one guess. It is never made again."""
        return await guesser.erase(guess_id)

    return router
