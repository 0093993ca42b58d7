from fastapi import APIRouter

from annie.context.log.ledger import Ledger
from annie.context.search.index import Index
from annie.context.understanding.progress import admit_understanding
from annie.context.understanding.unread import find_work
from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.understanding import Understanding, Unread

_MAX_RESULT_BYTES = 64_000_000
_LONGEST_DEFERRAL_SECONDS = 20  # Within the worker's patience for a reply.


def understanding_routes(
    settings: Settings, clock: Clock, pool: Pool, ledger: Ledger, index: Index, audit: Auditor
) -> APIRouter:
    """The worker's routes. They are internal, so the reference leaves them out."""
    router = create_router(_MAX_RESULT_BYTES)

    @router.get("/v1/understanding", include_in_schema=False)
    async def find_unread() -> Unread:
        changes = await pool.fetchval("SELECT changes FROM progress")
        await index.let_catch_up(changes, _LONGEST_DEFERRAL_SECONDS)
        return await find_work(pool, settings, clock.now())

    @router.post("/v1/understanding", include_in_schema=False)
    async def store_understanding(result: Understanding) -> Unread:
        await ledger.write(lambda: admit_understanding(pool, settings, audit, result))
        return await find_unread()

    return router
