"""Forgetting comes first. A repair could hold the words, or put them back, so it starts again."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from annie.context.forgetting.thinning import Doomed
from annie.core.background import to_the_end
from annie.core.errors import AnnieError

Result = TypeVar("Result")

_LOOK_SECONDS = 0.2
_LOOKS = 18_000
_STUCK = "It waits for a forgetting that does not finish. Run `annie doctor` to see why."


class Overtaken(Exception):
    """A forgetting was ordered during the work."""


class Yielding:
    def __init__(self, is_clear: Callable[[], Awaitable[bool]]) -> None:
        """`is_clear` says whether the log and the index are rid of all that was forgotten."""
        self.is_clear = is_clear
        self._work: asyncio.Task[Any] | None = None

    async def run(self, work: Callable[[], Coroutine[object, object, Result]]) -> Result:
        while True:
            self._work = task = asyncio.create_task(self._when_clear(work))
            try:
                await asyncio.wait([task])
            finally:
                await self._stop()
            with suppress(Overtaken):
                if not task.cancelled():
                    return task.result()

    async def give_way(self, _doomed: Doomed) -> None:
        await self._stop()

    async def _stop(self) -> None:
        if (task := self._work) and task.cancel():
            await to_the_end(asyncio.wait([task]))

    async def _when_clear(self, work: Callable[[], Coroutine[object, object, Result]]) -> Result:
        for _ in range(_LOOKS):
            if await self.is_clear():
                return await work()
            await asyncio.sleep(_LOOK_SECONDS)
        raise AnnieError(_STUCK)
