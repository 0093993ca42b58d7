from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.context.thoughts.finding import Finder
from annie.context.thoughts.store import ThoughtStore
from annie.core.errors import Refused
from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.thoughts import (
    ErasedThoughts,
    Impressions,
    Kept,
    NewThought,
    RecallQuery,
    ThoughtQuery,
    Thoughts,
    Told,
)


def thought_routes(store: ThoughtStore, finder: Finder) -> APIRouter:
    router = create_router()

    @router.get("/v1/thoughts")
    async def list_thoughts(query: Annotated[ThoughtQuery, Query()]) -> Thoughts:
        """List her private thoughts, newest first; or search them with `q`."""
        return await finder.thoughts(query)

    @router.post("/v1/thoughts")
    async def keep_thought(thought: NewThought) -> Kept:
        """File a thought. It is kept for 90 days, and is never cited as evidence."""
        return await store.keep(thought)

    @router.post("/v1/thoughts/told", include_in_schema=False)
    async def note_told(told: Told) -> Told:
        await store.note_told(told.thoughts)
        return told

    @router.delete("/v1/thoughts")
    async def erase_thoughts(confirm: bool = False) -> ErasedThoughts:
        """Erase all of her thoughts. Needs `confirm=true`."""
        if not confirm:
            raise Refused(422, "This erases all of her thoughts: add `?confirm=true`.")
        return await store.erase(None)

    @router.delete("/v1/thoughts/{thought_id:path}")
    async def erase_thought(thought_id: Annotated[Id, Path()]) -> ErasedThoughts:
        """Erase one thought."""
        return await store.erase(thought_id)

    @router.post("/v1/impressions")
    async def search_impressions(query: RecallQuery) -> Impressions:
        """Search thoughts, perceptions and open loops: the memory that is never evidence."""
        return await finder.impressions(query)

    return router
