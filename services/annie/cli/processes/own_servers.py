"""Whether the owner's own Postgres and Redis can keep what she gives them, and forget it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import asyncpg
from redis import AuthenticationError, ResponseError

from annie.core.addresses import database_url
from annie.core.database import refusal_of
from annie.core.errors import AnnieError, Unavailable, aside
from annie.core.outages import OUTAGES
from annie.core.settings import Settings
from annie.core.streams import open_redis

_OLDEST_REDIS = 7
_DURABLE = {"appendonly": "yes", "appendfsync": "always"}
_FORGETFUL = {"aof-use-rdb-preamble": "no", "save": ""}
_ABOUT_POSTGRES = """
    SELECT current_setting('server_encoding'), has_database_privilege(current_database(), 'CREATE'),
        current_setting('is_superuser')::boolean AND NOT current_setting('wal_recycle')::boolean
"""


async def check_postgres(settings: Settings) -> str:
    try:
        connection = await asyncpg.connect(database_url(settings), timeout=5)
    except OUTAGES as error:
        raise Unavailable(
            f"Postgres does not answer{aside(error)}. Check ANNIE_DATABASE_URL, "
            "in which any mark in a password must be percent-encoded."
        ) from error
    except asyncpg.PostgresError as error:
        raise refusal_of(error) from error
    try:
        [(encoding, may_create, can_scrub)] = await connection.fetch(_ABOUT_POSTGRES)
    finally:
        await connection.close()
    if encoding != "UTF8" or not may_create:
        problem = f"is in {encoding}" if may_create else "does not let this user make schemas"
        raise AnnieError(
            f"That database {problem}. Make one with `CREATE DATABASE annie OWNER annie "
            "ENCODING UTF8 LOCALE 'C' TEMPLATE template0`, and set ANNIE_DATABASE_URL to it."
        )
    return _found(connection.get_server_version().major, can_scrub=can_scrub)


async def check_redis(settings: Settings) -> str:
    options: Any = {}
    try:
        async with open_redis(settings) as redis:
            state: Any = await redis.info()
            with suppress(ResponseError):  # Hosted servers keep their options to themselves.
                options = await redis.config_get("*")
    except AuthenticationError:
        raise AnnieError("Redis refused the user or password in ANNIE_REDIS_URL.") from None
    except ResponseError as error:
        raise AnnieError(f"Redis refused ({error}). Check ANNIE_REDIS_URL.") from None
    except OUTAGES as error:
        raise Unavailable(f"Redis does not answer{aside(error)}. Check ANNIE_REDIS_URL.") from None
    version = str(state["redis_version"])
    if int(version.partition(".")[0]) < _OLDEST_REDIS:
        raise AnnieError(f"That Redis is version {version}. She needs {_OLDEST_REDIS} or newer.")
    if state.get("maxmemory") and state["maxmemory_policy"].startswith("allkeys"):
        raise AnnieError(
            "That Redis drops keys when it is full, and would drop speech. "
            "Run it with `maxmemory-policy noeviction`."
        )
    if _differs(options, _DURABLE):
        raise Unavailable(
            "A crash of that Redis can lose speech on its way to context. "
            "Run it with `appendonly yes` and `appendfsync always`."
        )
    return _found(version, can_scrub=bool(options) and not _differs(options, _FORGETFUL))


def _differs(options: Mapping[str, str], wanted: Mapping[str, str]) -> bool:
    return any(options.get(name, value) != value for name, value in wanted.items())


def _found(version: object, *, can_scrub: bool) -> str:
    lingering = "; forgotten words can linger in its files (docs/deploying.md says why)"
    return f"your own, version {version}{'' if can_scrub else lingering}"
