"""A thread that takes the most urgent of its jobs first."""

import asyncio
import itertools
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import PriorityQueue
from typing import Any, TypeVar

T = TypeVar("T")


class Lane:
    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._waiting: PriorityQueue[tuple[int, int, Callable[[], Any], Future[Any]]]
        self._waiting = PriorityQueue()
        self._arrivals = itertools.count()

    async def run(self, rank: int, job: Callable[[], T]) -> T:
        """The lowest rank goes first. A job that is cancelled while it waits is never run."""
        outcome: Future[T] = Future()
        self._waiting.put((rank, next(self._arrivals), job, outcome))
        self._thread.submit(self._run_most_urgent)
        return await asyncio.wrap_future(outcome)

    def close(self) -> None:
        self._thread.shutdown()

    def _run_most_urgent(self) -> None:
        _, _, job, outcome = self._waiting.get()
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(job())
            except Exception as error:
                outcome.set_exception(error)
