"""One Postgres schema for each service, kept up to date by numbered migrations."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import asyncpg

from annie.core.addresses import database_url
from annie.core.errors import AnnieError
from annie.core.migrations import pending_migrations
from annie.core.outages import OUTAGES
from annie.core.settings import Settings

if TYPE_CHECKING:
    Pool: TypeAlias = asyncpg.Pool[asyncpg.Record]
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Pool, Connection = asyncpg.Pool, asyncpg.Connection

UNSYNCED = "RETURNING set_config('synchronous_commit', 'off', true)"
"""Ends a write that need not wait for the disk. It outlives a crash of the service; a crash of
Postgres can lose it, but only along with everything after it."""

_CONNECT_ATTEMPTS = 100


@asynccontextmanager
async def open_database(settings: Settings, schema: str, migrations: Path) -> AsyncIterator[Pool]:
    pool = await _connect(settings, schema)
    try:
        await _migrate(pool, schema, migrations)
        yield pool
    finally:
        pool.terminate()


@asynccontextmanager
async def transaction(pool: Pool) -> AsyncIterator[Connection]:
    async with pool.acquire() as connection, connection.transaction():
        yield connection


def refusal_of(error: asyncpg.PostgresError) -> AnnieError:
    return AnnieError(f"Postgres refused the connection ({error}). Check ANNIE_DATABASE_URL.")


async def _connect(settings: Settings, schema: str) -> Pool:
    for _ in range(_CONNECT_ATTEMPTS):
        try:
            return await asyncpg.create_pool(
                database_url(settings),
                min_size=1,
                max_size=5,
                max_inactive_connection_lifetime=60,
                timeout=5,
                server_settings={"search_path": schema, "jit": "off"},
                init=_speak_json,
                reset=_keep_session,
            )
        except OUTAGES:
            await asyncio.sleep(0.2)
        except asyncpg.PostgresError as error:
            raise refusal_of(error) from error
    where = "ANNIE_DATABASE_URL" if settings.database_url else settings.home / "logs/postgres.out"
    raise AnnieError(f"Postgres does not answer. Check {where}.")


async def _speak_json(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    await connection.set_type_codec(
        "jsonb", encoder=json.dumps, decoder=json.loads, schema="pg_catalog"
    )


async def _keep_session(_connection: object) -> None:
    """Nothing here changes session state, so the pool's reset would be a wasted round trip."""


async def _migrate(pool: Pool, schema: str, folder: Path) -> None:
    async with transaction(pool) as connection:
        await connection.execute("SELECT pg_advisory_xact_lock(hashtext($1))", schema)
        await connection.execute(
            f"CREATE SCHEMA IF NOT EXISTS {schema};"
            "CREATE TABLE IF NOT EXISTS migrations (number integer PRIMARY KEY)"
        )
        applied = await connection.fetchval("SELECT coalesce(max(number), 0) FROM migrations")
        for number, script in pending_migrations(folder, applied):
            await connection.execute(script)
            await connection.execute("INSERT INTO migrations VALUES ($1)", number)
