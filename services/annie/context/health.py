"""How much work is still owed on what Annie was given."""

from fastapi import APIRouter
from redis.asyncio import Redis

from annie.context.forgetting.eraser import Eraser
from annie.context.log.ledger import Ledger
from annie.context.search.index import Index
from annie.context.vault.keeper import Vault
from annie.core.database import Pool
from annie.core.streams import HEARD, VOICE_BACKLOG
from annie.core.web import create_router
from annie.core.wire.fields import Health


def health_routes(
    pool: Pool, redis: Redis, ledger: Ledger, index: Index, eraser: Eraser, vault: Vault
) -> APIRouter:
    router = create_router()

    @router.get("/health")
    async def health() -> Health:
        """`pending` is 0 only when everything heard is stored, searchable and understood, and
        all that was forgotten is erased."""
        # Counted from upstream down, so that work on the move is never missed.
        pending = int(await redis.get(VOICE_BACKLOG) or 0) + await redis.xlen(HEARD.key)
        logged, indexed = ledger.last_seq, index.indexed
        pending += await pool.fetchval(
            """
            SELECT greatest($1 - seq, 0) + greatest(
                changes - $2, (SELECT count(*) FROM unread), (watermark < spoken)::integer
            ) FROM progress
            """,
            logged,
            indexed,
        )
        return Health(pending=pending + await vault.pending() + await eraser.pending())

    return router
