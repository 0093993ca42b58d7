"""Who has the model. A chat takes it at once; other work takes turns by priority."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from annie.core.wire.tasks import Priority
from annie.kernel.queue.job import Preempted
from annie.kernel.queue.policy import LEVELS

Result = TypeVar("Result")


class Floor:
    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._chats = 0
        self._calls: set[asyncio.Future[Any]] = set()
        self._line: list[tuple[int, int]] = []
        self._tickets = itertools.count()
        self._changed = asyncio.Event()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Cancelling a call closes its connection, which is what makes a server stop work."""
        self._chats += 1
        for call in self._calls:
            call.cancel()
        self._announce()
        try:
            yield
        finally:
            self._chats -= 1
            self._announce()

    @property
    def is_taken(self) -> bool:
        return self._chats > 0

    async def until_free(self) -> None:
        while self._chats:
            await self._changed.wait()

    async def run(self, priority: Priority, call: Callable[[], Awaitable[Result]]) -> Result:
        """Raises `Preempted` if a chat has the floor, or takes it meanwhile."""
        if priority == "REALTIME":
            return await call()
        ticket = (LEVELS.index(priority), next(self._tickets))
        self._line.append(ticket)
        try:
            while not self._chats and (
                len(self._calls) >= self._slots or ticket != min(self._line)
            ):
                await self._changed.wait()
        finally:
            self._line.remove(ticket)
            self._announce()
        if self._chats:
            raise Preempted
        running = asyncio.ensure_future(call())
        self._calls.add(running)
        try:
            return await running
        except asyncio.CancelledError:
            caller = asyncio.current_task()
            if caller and caller.cancelling():
                raise
            raise Preempted from None
        finally:
            self._calls.discard(running)
            self._announce()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
