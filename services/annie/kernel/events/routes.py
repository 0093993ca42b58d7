from typing import Annotated

from fastapi import APIRouter, Header, Response
from fastapi.sse import EventSourceResponse

from annie.core.creatures import Creature
from annie.core.web import create_router
from annie.core.wire.events import EVENT_ID, Creatures
from annie.kernel.events.feed import LIVE, Feed


def event_routes(feed: Feed) -> APIRouter:
    router = create_router()

    @router.get("/v1/creatures")
    async def list_creatures() -> Creatures:
        """The processes that sign audit events."""
        return Creatures(creatures=[creature.card for creature in Creature])

    @router.get("/v1/events/stream")
    async def stream_events(
        last_event_id: Annotated[str | None, Header(pattern=EVENT_ID)] = None,
    ) -> Response:
        """Audit events as they happen, as server-sent events. Resumes from `Last-Event-ID`."""
        events = feed.follow(last_event_id or await feed.present(), catch_up=bool(last_event_id))
        return EventSourceResponse(events, headers=LIVE)

    return router
