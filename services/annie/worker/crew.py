"""Sharing work among workers. A job is one worker's until it gives it up, or stops reporting.

This saves effort and model calls; it is not what keeps results single, which context and the kernel
do. So without Redis each worker simply goes ahead.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from redis.asyncio import Redis

from annie.core.background import Step
from annie.core.outages import OUTAGES
from annie.core.presence import presence_key, present

_LOOK_SECONDS = 0.1
_TAKE = """
    local holder = redis.call('GET', KEYS[1])
    if holder == ARGV[1] then return 1 end
    if holder and redis.call('EXISTS', holder) == 1 then return 0 end
    redis.call('SET', KEYS[1], ARGV[1])
    return 1
"""
_GIVE_UP = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"


class Crew:
    def __init__(self, redis: Redis, name: str, rest_seconds: float) -> None:
        self._redis = redis
        self._name = name
        self._presence = presence_key("worker", name)
        self._rest_seconds = rest_seconds

    async def living(self) -> list[str] | None:
        """None if that cannot be known: when Redis lacks this worker, it may lack others too."""
        with suppress(*OUTAGES):
            if self._name in (names := list(await present(self._redis, "worker"))):
                return names
        return None

    @asynccontextmanager
    async def turn(self, job: str) -> AsyncIterator[None]:
        try:
            while not await self._take(job):  # noqa: ASYNC110 (A death gives no signal.)
                await asyncio.sleep(_LOOK_SECONDS)
            yield
        finally:
            await self._give_up(job)

    def by_one(self, job: str, step: Step) -> Step:
        """A loop that stays with one worker while it succeeds there."""

        async def step_if_ours() -> None:
            if not await self._take(job):
                await asyncio.sleep(self._rest_seconds)
                return
            try:
                await step()
            except Exception:
                await self._give_up(job)
                raise

        return step_if_ours

    async def _take(self, job: str) -> bool:
        with suppress(*OUTAGES):
            return bool(await self._redis.eval(_TAKE, 1, _key(job), self._presence))
        return True

    async def _give_up(self, job: str) -> None:
        with suppress(*OUTAGES):
            await self._redis.eval(_GIVE_UP, 1, _key(job), self._presence)


def _key(job: str) -> str:
    return f"annie:job:{job}"
