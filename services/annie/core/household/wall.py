"""Whether the worker may show the family what it overhears. The kernel decides, and says so."""

from annie.core.settings import Settings
from annie.core.streams import open_redis

_SHUT = "annie:wall:shut"


async def shut_wall(settings: Settings, is_shut: bool) -> None:
    """It has no expiry, so the wall stays shut while the kernel is down."""
    async with open_redis(settings) as redis:
        await (redis.set(_SHUT, 1) if is_shut else redis.delete(_SHUT))


async def is_wall_shut(settings: Settings) -> bool:
    async with open_redis(settings) as redis:
        return bool(await redis.exists(_SHUT))
