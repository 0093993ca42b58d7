"""Erasing her data, and only hers, from servers that the owner runs."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

import asyncpg

from annie.cli.processes.names import is_outpost
from annie.core.errors import AnnieError, aside
from annie.core.outages import OUTAGES
from annie.core.settings import Settings
from annie.core.streams import open_redis
from annie.core.versions import formats

_REFUSALS: tuple[type[Exception], ...] = (*OUTAGES, asyncpg.PostgresError)
_HER_SCHEMAS = (
    "SELECT schemaname FROM pg_tables WHERE tablename = 'migrations' AND schemaname = ANY($1)"
)


def outside_servers(settings: Settings) -> tuple[list[str], list[str]]:
    """Those that this home's reset erases, and those that hold another home's memory."""
    urls = {
        "Postgres": settings.database_url,
        "Redis": settings.redis_url,
        "Neo4j": settings.neo4j_url,
    }
    names = [name for name, url in urls.items() if url]
    return ([], names) if is_outpost(settings) else (names, [])


def erase_servers(settings: Settings) -> None:
    if outside_servers(settings)[0]:
        asyncio.run(_erase(settings))


async def _erase(settings: Settings) -> None:
    from annie.context.mirror.bolt import open_bolt

    async with AsyncExitStack() as stack:
        # Each must answer before any is touched.
        if settings.database_url:
            with _using("Postgres", "ANNIE_DATABASE_URL"):
                postgres = await asyncpg.connect(settings.database_url, timeout=10)
            stack.push_async_callback(postgres.close)
        if settings.redis_url:
            with _using("Redis", "ANNIE_REDIS_URL"):
                redis = await stack.enter_async_context(open_redis(settings))
                keys = [key async for key in redis.scan_iter("annie:*", count=1000)]
        if settings.neo4j_url:
            with _using("Neo4j", "ANNIE_NEO4J_URL"):
                await (await stack.enter_async_context(open_bolt(settings.neo4j_url))).empty()
        if settings.redis_url and keys:
            with _using("Redis", "ANNIE_REDIS_URL"):
                await redis.delete(*keys)
        if settings.database_url:
            with _using("Postgres", "ANNIE_DATABASE_URL"):
                names = [row[0] for row in await postgres.fetch(_HER_SCHEMAS, list(formats()))]
                if names:
                    await postgres.execute(f"DROP SCHEMA {', '.join(names)} CASCADE", timeout=60)


@contextmanager
def _using(server: str, variable: str) -> Iterator[None]:
    try:
        yield
    except _REFUSALS as error:
        raise AnnieError(
            f"Your {server} is down or refuses{aside(error)}, so the home was left as it is. "
            f"Start it or correct {variable}, and run this again."
        ) from None
