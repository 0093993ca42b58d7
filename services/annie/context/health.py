"""How much work is still owed on what Annie was given."""

from fastapi import APIRouter
from prometheus_client import Metric
from redis.asyncio import Redis

from annie.context.forgetting.eraser import Eraser
from annie.context.log.ledger import Ledger
from annie.context.search.index import Index
from annie.context.vault.keeper import Vault
from annie.core.database import Pool
from annie.core.metrics import gauge
from annie.core.scraping import add_metrics
from annie.core.streams import HEARD, VOICE_BACKLOG
from annie.core.web import create_router
from annie.core.wire.fields import Health


def health_routes(
    pool: Pool, redis: Redis, ledger: Ledger, index: Index, eraser: Eraser, vault: Vault
) -> APIRouter:
    router = create_router()

    async def backlog() -> dict[str, int]:
        # Counted from upstream down, so that work on the move is never missed.
        owed = {
            "voice": int(await redis.get(VOICE_BACKLOG) or 0),
            "heard": await redis.xlen(HEARD.key),
        }
        [row] = await pool.fetch(
            """
            SELECT greatest($1 - seq, 0) AS tables, greatest(changes - $2, 0) AS index,
                greatest((SELECT count(*) FROM unread), (watermark < spoken)::integer)
                    AS understanding
            FROM progress
            """,
            *(ledger.last_seq, index.indexed),
        )
        return {**owed, **row, "vault": await vault.pending(), "forgetting": await eraser.pending()}

    @router.get("/health")
    async def health() -> Health:
        """`pending` is 0 only when everything heard is stored, searchable and understood, and
        all that was forgotten is erased."""
        owed = await backlog()
        # New segments wait for both of these at once.
        return Health(pending=sum(owed.values()) - min(owed["index"], owed["understanding"]))

    async def stages() -> list[Metric]:
        said = "Work that is owed, by the stage that it waits for."
        return [gauge("annie_backlog", said, ["stage"], (await backlog()).items())]

    add_metrics(router, "context", stages)
    return router
