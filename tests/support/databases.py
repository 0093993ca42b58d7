"""One migrated database for all tests, emptied between them.

A new database costs little, but new connections must learn its hundred tables and prepare every
statement again. So a service that stops leaves its connections for the next one to start.
"""

import asyncio
from contextlib import suppress
from pathlib import Path

import asyncpg
import pytest

import annie
from annie.core import database
from annie.core.addresses import database_url

_SCHEMAS = ("context", "kernel", "telegram", "worker")
_LOCK_SECONDS = 3
_WRITTEN = """
    SELECT array(SELECT oid::regclass::text FROM pg_class WHERE relkind = 'r'
                 AND relnamespace::regnamespace::text = ANY($1) AND pg_relation_size(oid) > 0)
"""
_REWIND = """
    SELECT setval(seqrelid, seqstart, false) FROM pg_sequence
    WHERE pg_sequence_last_value(seqrelid) IS NOT NULL
"""

_connect, _terminate = database._connect, asyncpg.Pool.terminate


class SharedDatabase:
    def __init__(self, settings):
        self._settings = settings
        self._url = database_url(settings)
        self._patches = pytest.MonkeyPatch()
        self._lent, self._spare = {}, {}
        self._first_rows = {}
        self._is_altered = False

    async def __aenter__(self):
        for schema in _SCHEMAS:
            migrations = Path(annie.__file__).with_name(schema) / "migrations"
            async with database.open_database(self._settings, schema, migrations):
                pass
        await self._copy("migrated", original="postgres")
        self._own = await asyncpg.connect(self._url)
        for table in await self._own.fetchval(_WRITTEN, _SCHEMAS):
            self._first_rows[table] = await self._own.fetchval(f"SELECT json_agg(t) FROM {table} t")
        self._loop = asyncio.get_running_loop()
        self._patches.setattr(database, "_connect", self._lend)
        self._patches.setattr(asyncpg.Pool, "terminate", lambda pool: self._take_back(pool))
        return self

    async def __aexit__(self, *_):
        self._patches.undo()
        self._drop_spares()
        await self._own.close()

    async def start_afresh(self):
        if not self._is_altered:
            # A service that was cut off can leave a connection that still holds a lock.
            with suppress(TimeoutError, asyncpg.DeadlockDetectedError):
                await asyncio.wait_for(self._empty(), _LOCK_SECONDS)
                return
        self._drop_spares()
        self._own.terminate()
        await self._copy("postgres", original="migrated")
        self._own, self._is_altered = await asyncpg.connect(self._url), False

    async def _empty(self):
        written = {*await self._own.fetchval(_WRITTEN, _SCHEMAS), *self._first_rows}
        await self._own.execute(f"TRUNCATE {', '.join(written)} CASCADE; {_REWIND}")
        for table, rows in self._first_rows.items():
            await self._own.execute(
                f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, $1)",
                rows,
            )

    def will_be_altered(self):
        """Emptying would not undo that, so the next test gets a new copy."""
        self._is_altered = True
        self._drop_spares()

    async def _lend(self, settings, schema):
        if (database_url(settings), asyncio.get_running_loop()) != (self._url, self._loop):
            return await _connect(settings, schema)
        pool = self._spare.pop(schema, None) or await _connect(settings, schema)
        self._lent[pool] = schema
        return pool

    def _take_back(self, pool):
        schema = self._lent.pop(pool, None)
        # One with work in hand is cut off, as in the product.
        is_idle = pool.get_idle_size() == pool.get_size()
        if schema and is_idle and not (self._is_altered or schema in self._spare):
            self._spare[schema] = pool
        else:
            _terminate(pool)

    def _drop_spares(self):
        while self._spare:
            _terminate(self._spare.popitem()[1])

    async def _copy(self, name, original):
        connection = await asyncpg.connect(self._url, database="template1")
        await connection.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await connection.execute(f"CREATE DATABASE {name} TEMPLATE {original} STRATEGY file_copy")
        await connection.close()
