from fastapi import APIRouter

from annie.context.log.ledger import Ledger
from annie.context.understanding.progress import admit_understanding, unread
from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.understanding import Understanding, Unread


def understanding_routes(settings: Settings, clock: Clock, pool: Pool, ledger: Ledger) -> APIRouter:
    """The worker's routes. They are internal, so the reference leaves them out."""
    router = create_router()

    @router.get("/v1/understanding", include_in_schema=False)
    async def find_unread() -> Unread:
        return await unread(pool, silent_since=clock.now() - settings.gap)

    @router.post("/v1/understanding", include_in_schema=False)
    async def store_understanding(result: Understanding) -> Unread:
        await ledger.write(lambda: admit_understanding(pool, result))
        return await find_unread()

    return router
