"""Which failures mean "try again later", whichever library raised them."""

import asyncpg
import redis

from annie.core.errors import Unavailable

OUTAGES: tuple[type[Exception], ...] = (
    Unavailable,
    OSError,  # Includes refused connections, timeouts and a full disk.
    asyncpg.InsufficientResourcesError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.OperatorInterventionError,
    asyncpg.PostgresConnectionError,
    asyncpg.PostgresSystemError,
    redis.RedisError,
)
