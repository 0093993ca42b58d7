"""Reading her tables as they stood at one instant, a few rows at a time."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import cast

import asyncpg

from annie.cli.backup import postgres
from annie.cli.backup.contents import SCHEMAS
from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.errors import AnnieError
from annie.core.settings import Settings


@dataclass(frozen=True)
class Source:
    settings: Settings
    now: datetime
    connection: "asyncpg.Connection[asyncpg.Record]"
    tables: list[str]
    """A service that never ran has none."""

    @property
    def pool(self) -> Pool:
        """For context's own readers, which only fetch."""
        return cast(Pool, self.connection)

    async def rows(
        self, table: str, query: str, at_once: int = 200
    ) -> AsyncIterator[asyncpg.Record]:
        if table in self.tables:
            async for row in self.connection.cursor(query, prefetch=at_once):
                yield row


@asynccontextmanager
async def open_source(settings: Settings, clock: Clock) -> AsyncIterator[Source]:
    connection = await postgres.connect(settings)
    try:
        await connection.set_type_codec(
            "jsonb", encoder=json.dumps, decoder=json.loads, schema="pg_catalog"
        )
        await connection.execute("SET search_path = context")
        async with connection.transaction(isolation="repeatable_read", readonly=True):
            tables = await connection.fetchval(postgres.TABLES, SCHEMAS)
            yield Source(settings, clock.now(), connection, tables)
    except postgres.FAILURES as error:
        raise AnnieError(f"Postgres failed ({type(error).__name__}). Try again.") from error
    finally:
        connection.terminate()
