"""What voice still holds, and what it has been hearing."""

from fastapi import APIRouter
from prometheus_client import Metric

from annie.core.clock import Clock
from annie.core.metrics import gauge
from annie.core.scraping import add_metrics
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.fields import Health
from annie.core.wire.heard import Inputs
from annie.voice.omi.arrivals import list_inputs
from annie.voice.spool.relay import Relay
from annie.voice.spool.store import Spool


def health_routes(settings: Settings, clock: Clock, spool: Spool, relay: Relay) -> APIRouter:
    router = create_router()

    @router.get("/health")
    async def health() -> Health:
        """`pending` counts what is in the spool."""
        return Health(pending=await relay.backlog())

    async def spooled() -> list[Metric]:
        said = "Fragments, sound and sentences in the spool."
        return [gauge("annie_spool_entries", said, [], [[await relay.backlog()]])]

    add_metrics(router, "voice", spooled)

    @router.get("/v1/inputs")
    async def inputs() -> Inputs:
        """When each webhook was last heard from, with a warning if one has gone wrong."""
        now = clock.now().timestamp()
        return Inputs(inputs=await spool.transact(lambda db: list_inputs(db, now, settings.zone)))

    return router
