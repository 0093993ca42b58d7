"""Following the audit stream from any point: the past from context, then the present from Redis."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi.sse import format_sse_event
from pydantic import ValidationError
from redis.asyncio import Redis

from annie.core.clients import ContextClient
from annie.core.outages import OUTAGES
from annie.core.streams import AUDIT
from annie.core.wire.events import Event, EventQuery
from annie.core.wire.fields import MAX_PAGE

LIVE = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
"""The headers of a streamed reply. Without the last, nginx holds it back."""
_QUIET_READS = 15


class Feed:
    def __init__(self, redis: Redis, context: ContextClient, stopping: asyncio.Event) -> None:
        self._redis = redis
        self._context = context
        self._stopping = stopping

    async def present(self) -> str:
        return await AUDIT.newest_id(self._redis)

    async def follow(self, last_id: str, *, catch_up: bool) -> AsyncIterator[bytes]:
        """An outage ends the stream; the client comes back with its last id and misses nothing."""
        with suppress(*OUTAGES):
            yield await self._mark(last_id)
            # Context is asked only for what Redis has let go, so the feed outlives its absence.
            catch_up = catch_up and not await self._redis.xrange(AUDIT.key, max=last_id, count=1)
            while catch_up:
                past = await self._context.events(EventQuery(after=last_id, limit=MAX_PAGE))
                for event in past.events:
                    last_id = event.id
                    yield _frame(event)
                catch_up = len(past.events) == MAX_PAGE
            quiet = 0
            while not self._stopping.is_set():
                entries = await AUDIT.read_after(self._redis, last_id)
                for last_id, body in entries:
                    with suppress(ValidationError):
                        yield _frame(
                            Event.model_validate_json(body).model_copy(update={"id": last_id})
                        )
                quiet = 0 if entries else (quiet + 1) % _QUIET_READS
                if quiet == _QUIET_READS - 1:
                    yield await self._mark(last_id)

    async def _mark(self, last_id: str) -> bytes:
        """A comment: the feed is alive, where it stands, and the time by the ids' clock."""
        seconds, microseconds = await self._redis.time()
        mark = {"last_id": last_id, "now": seconds * 1000 + microseconds // 1000}
        return format_sse_event(comment=json.dumps(mark), retry=1000)


def _frame(event: Event) -> bytes:
    return format_sse_event(id=event.id, data_str=event.model_dump_json())
