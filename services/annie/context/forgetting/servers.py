"""Making Postgres and Redis drop from their files what has been deleted from them."""

import asyncio
from contextlib import suppress
from typing import Any

import asyncpg
import structlog
from redis import ResponseError
from redis.asyncio import Redis

from annie.core.database import Pool

log = structlog.get_logger()

_LOOK_SECONDS = 0.05
_PATIENCE_SECONDS = 30
# Every service's tables: a deleted row lingers in the server's files, whoever deleted it.
_TABLES = """
    SELECT oid, oid::regclass::text AS name,
        pg_relation_size(oid) + coalesce(pg_relation_size(reltoastrelid), 0) = 0 AND NOT EXISTS (
            SELECT FROM pg_index WHERE indrelid = pg_class.oid
            AND pg_relation_size(indexrelid) > current_setting('block_size')::integer
        ) AS is_blank -- No page but each index's header, so nowhere for a word to linger.
    FROM pg_class WHERE relkind = 'r'
    AND relnamespace::regnamespace::text IN ('context', 'kernel', 'telegram', 'worker')
    AND relname <> 'events'
"""


async def scrub_postgres(pool: Pool) -> None:
    await _outlast_transactions(pool)
    tables = await pool.fetch(_TABLES)
    analyse = f"ANALYZE {', '.join(table['name'] for table in tables)}"
    for table in tables:
        if not table["is_blank"]:
            await pool.execute(f"VACUUM FULL {table['name']}")
    try:
        # Statistics hold sample values, and ANALYZE leaves those of an emptied table alone.
        oids = [table["oid"] for table in tables]
        await pool.execute("DELETE FROM pg_statistic WHERE starelid = ANY($1)", oids)
        await pool.execute(analyse)
        await _outlast_transactions(pool)
        for statement in ("VACUUM FULL pg_statistic", "SELECT pg_switch_wal()", "CHECKPOINT"):
            await pool.execute(statement)
    except asyncpg.InsufficientPrivilegeError:
        log.warning("scrub_not_allowed", server="postgres")
        await pool.execute(analyse)


async def scrub_redis(redis: Redis) -> None:
    try:
        if await _until_rewritten(redis):  # One under way may have begun too early.
            await redis.bgrewriteaof()
            await _until_rewritten(redis)
    except ResponseError as error:
        if "in progress" in str(error):
            raise
        log.warning("scrub_not_allowed", server="redis")


async def _outlast_transactions(pool: Pool) -> None:
    """A vacuum keeps rows that an older transaction could still see."""
    now = await pool.fetchval("SELECT clock_timestamp()")
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while await pool.fetchval(  # noqa: ASYNC110 (Postgres gives no signal.)
                "SELECT count(*) FROM pg_stat_activity "
                "WHERE datname = current_database() AND xact_start < $1",
                now,
            ):
                await asyncio.sleep(_LOOK_SECONDS)


async def _until_rewritten(redis: Redis) -> bool:
    """False if Redis keeps no append-only file."""
    while True:
        state: Any = await redis.info("persistence")
        if not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]):
            return bool(state["aof_enabled"])
        await asyncio.sleep(_LOOK_SECONDS)
