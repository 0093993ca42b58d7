"""Redis streams, for what travels up or sideways between services."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import structlog
from pydantic import BaseModel, ValidationError
from redis import ResponseError
from redis.asyncio import Redis

from annie.core.addresses import redis_url
from annie.core.outages import OUTAGES
from annie.core.settings import Settings
from annie.core.wire.events import Event
from annie.core.wire.forgetting import Purge
from annie.core.wire.heard import Heard
from annie.core.wire.messages import Posted
from annie.core.wire.understanding import Remembered

log = structlog.get_logger()

Entry = TypeVar("Entry", bound=BaseModel)

VOICE_BACKLOG = "annie:voice:backlog"
_BLOCK_MS = 1000
_ATTEMPTS = 3


@asynccontextmanager
async def open_redis(settings: Settings) -> AsyncIterator[Redis]:
    # Callers retry, and know what is safe to repeat; the client's own retries are left off.
    redis = Redis.from_url(
        redis_url(settings), protocol=2, socket_timeout=10, socket_connect_timeout=2, retry=None
    )
    try:
        yield redis
    finally:
        await redis.aclose()


@dataclass(frozen=True)
class Stream(Generic[Entry]):
    key: str
    shape: type[Entry]
    linger_ms: int = 0
    """How long acknowledged entries stay, for readers that follow without a group."""
    most: int | None = None
    """For wake-ups, which say nothing that is not also stored: older ones go even if unread."""
    most_parked: int | None = 1000

    @property
    def parked_key(self) -> str:
        return f"{self.key}:parked"

    async def publish(self, redis: Redis, entries: Sequence[Entry]) -> None:
        async with redis.pipeline(transaction=True) as pipeline:
            for entry in entries:
                body: Any = {"json": entry.model_dump_json()}
                pipeline.xadd(self.key, body, maxlen=self.most, approximate=False)
            await pipeline.execute()

    async def trim(self, redis: Redis) -> None:
        """Drop what every group has acknowledged, which with no group is everything."""
        if not await redis.exists(self.key):
            return
        needed = []
        groups: Any = await redis.xinfo_groups(self.key)
        for group in groups:
            pending: Any = await redis.xpending(self.key, group["name"])
            if pending["pending"]:
                needed.append(entry_order(pending["min"].decode()))
            else:
                milliseconds, serial = entry_order(group["last-delivered-id"].decode())
                needed.append((milliseconds, serial + 1))
        if not needed:
            await redis.xtrim(self.key, maxlen=0, approximate=False)
            return
        milliseconds, serial = min(needed)
        oldest = f"{max(milliseconds - self.linger_ms, 0)}-{serial}"
        await redis.xtrim(self.key, minid=oldest, approximate=False)

    async def held(self, redis: Redis) -> list[Entry]:
        entries = _entries([(self.key, await redis.xrange(self.key))])
        return [self.shape.model_validate_json(body) for _, body in entries]

    async def newest_id(self, redis: Redis) -> str:
        newest: Any = await redis.xrevrange(self.key, count=1)
        return str(newest[0][0].decode()) if newest else "0-0"

    async def read_after(self, redis: Redis, entry_id: str) -> list[tuple[str, bytes]]:
        """Wait briefly for what follows an entry, outside any group."""
        return _entries(await redis.xread({self.key: entry_id}, count=500, block=_BLOCK_MS))


HEARD = Stream("annie:heard", Heard, most_parked=None)  # Parked speech is the only copy.
REMEMBERED = Stream("annie:remembered", Remembered, most=1000)
OUTBOX = Stream("annie:outbox", Posted, most=1000)
FORGOTTEN = Stream("annie:forgotten", Purge)
AUDIT = Stream("annie:audit", Event, linger_ms=600_000)


@dataclass
class Consumer(Generic[Entry]):
    """One member of a group. An entry is acknowledged after its effect, so it may come twice."""

    redis: Redis
    stream: Stream[Entry]
    group: str
    handle: Callable[[list[tuple[str, Entry]]], Awaitable[object]]
    name: str = "only"
    batch: int = 100
    abandoned_after_ms: int = 30_000

    def __post_init__(self) -> None:
        self._failures: Counter[str] = Counter()
        self._has_tidied = False

    async def step(self) -> None:
        try:
            entries = await self._read("0") or await self._reclaim() or await self._read(">")
        except ResponseError as error:
            if "NOGROUP" not in str(error):
                raise
            await self.redis.xgroup_create(self.stream.key, self.group, id="0", mkstream=True)
            return
        if entries:
            await self._consume(entries)
            await self.stream.trim(self.redis)
        if not self._has_tidied:
            await self._drop_departed()
            self._has_tidied = True

    async def _drop_departed(self) -> None:
        """Each start of a worker is a new member, and Redis remembers them all."""
        members: Any = await self.redis.xinfo_consumers(self.stream.key, self.group)
        for member in members:
            if not member["pending"] and member["idle"] >= self.abandoned_after_ms:
                await self.redis.xgroup_delconsumer(self.stream.key, self.group, member["name"])

    async def _read(self, position: str) -> list[tuple[str, bytes]]:
        return _entries(
            await self.redis.xreadgroup(
                self.group, self.name, {self.stream.key: position}, self.batch, _BLOCK_MS
            )
        )

    async def _reclaim(self) -> list[tuple[str, bytes]]:
        claimed: Any = await self.redis.xautoclaim(
            self.stream.key, self.group, self.name, self.abandoned_after_ms, count=self.batch
        )
        return _entries([(self.stream.key, claimed[1])])

    async def _consume(self, entries: list[tuple[str, bytes]]) -> None:
        shape = self.stream.shape
        try:  # One with no body was trimmed while it was in hand.
            await self.handle([(i, shape.model_validate_json(j)) for i, j in entries if j])
        except OUTAGES:
            raise
        except Exception as error:
            if len(entries) > 1:
                for entry in entries:
                    await self._consume([entry])
                return
            entry_id, body = entries[0]
            self._failures[entry_id] += 1
            if not isinstance(error, ValidationError) and self._failures[entry_id] < _ATTEMPTS:
                raise
            log.error("entry_parked", stream=self.stream.key, entry=entry_id, error=error)
            parked, most = self.stream.parked_key, self.stream.most_parked
            await self.redis.xadd(parked, {"json": body}, maxlen=most, approximate=False)
        await self.redis.xack(self.stream.key, self.group, *(i for i, _ in entries))
        for entry_id, _ in entries:
            self._failures.pop(entry_id, None)


def entry_order(entry_id: str) -> tuple[int, int]:
    milliseconds, _, serial = entry_id.partition("-")
    return int(milliseconds), int(serial)


def _entries(reply: Any) -> list[tuple[str, bytes]]:
    return [
        (entry_id.decode(), (fields or {}).get(b"json", b""))
        for _, entries in reply or []
        for entry_id, fields in entries
    ]
