from fastapi import APIRouter

from annie.core.database import Pool
from annie.core.web import create_router
from annie.core.wire.fields import Health


def health_routes(pool: Pool) -> APIRouter:
    router = create_router()

    @router.get("/health")
    async def health() -> Health:
        """`pending` counts unfinished tasks."""
        return Health(
            pending=await pool.fetchval("SELECT count(*) FROM tasks WHERE finished_at IS NULL")
        )

    return router
