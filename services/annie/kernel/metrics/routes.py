from functools import partial

from fastapi import APIRouter
from redis.asyncio import Redis

from annie.core.database import Pool
from annie.core.scraping import add_metrics
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.kernel.metrics import nights, sources
from annie.kernel.models.pool import ModelPool


def metric_routes(settings: Settings, pool: Pool, redis: Redis, models: ModelPool) -> APIRouter:
    router = create_router()
    add_metrics(
        router,
        "kernel",
        partial(sources.tables, pool),
        partial(sources.streams, redis),
        partial(sources.portless_services, redis),
        partial(sources.backends, models),
        partial(nights.upkeep, pool),
        partial(nights.backups, settings.home),
    )
    return router
