from typing import Annotated

from fastapi import APIRouter, Query

from annie.context.events.store import EventStore
from annie.core.web import create_router
from annie.core.wire.events import EventQuery, Events


def event_routes(store: EventStore) -> APIRouter:
    router = create_router()

    @router.get("/v1/events")
    async def list_events(query: Annotated[EventQuery, Query()]) -> Events:
        """List audit events, newest first."""
        return await store.find(query)

    return router
