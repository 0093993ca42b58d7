"""Speech that was set aside as bad. Damaged tables refuse good speech too, so it is tried again."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from redis.asyncio import Redis

from annie.core.streams import HEARD

ADVICE = (
    "Some speech could not be stored when I heard it. I kept it, and am trying again. "
    "If you are told this twice, look for `entry_parked` in logs/context.log."
)


async def send_again(redis: Redis) -> int:
    """A crash can send an entry twice, which stores it once."""
    parked: Any = await redis.xrange(HEARD.parked_key)
    sent = 0
    for entry_id, fields in parked:
        with suppress(ValidationError):
            await HEARD.publish(redis, [HEARD.shape.model_validate_json(fields[b"json"])])
            await redis.xdel(HEARD.parked_key, entry_id)
            sent += 1
    return sent
