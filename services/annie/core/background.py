"""Background loops that have an owner and a name, and outlive a failure."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import structlog

from annie.core.clock import Clock
from annie.core.metrics import LOOP_FAILURES
from annie.core.outages import OUTAGES

log = structlog.get_logger()

Result = TypeVar("Result")
Step = Callable[[], Awaitable[object]]

_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 5.0
_LOOK_SECONDS = 0.1


class Bell:
    """Wakes a loop as soon as there is work, instead of at its next look."""

    def __init__(self) -> None:
        self._rung = asyncio.Event()

    def ring(self) -> None:
        self._rung.set()

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._rung.wait()
        self._rung.clear()


@asynccontextmanager
async def repeating(**steps: Step) -> AsyncIterator[None]:
    """Run each step over and over until the block ends. A step does its own waiting."""
    tasks = [asyncio.create_task(_repeat(name, step), name=name) for name, step in steps.items()]
    try:
        yield
    finally:
        await stop_all(tasks)


async def stop_all(tasks: Collection[asyncio.Task[None]]) -> None:
    """A library can swallow a cancellation that lands during its own clean-up, so this insists."""
    while running := [task for task in tasks if task.cancel()]:
        await asyncio.wait(running, timeout=1)


def every(seconds: float, step: Step, bell: Bell | None = None) -> Step:
    """A step that rests afterwards, unless it says that it did something, or `bell` rings."""
    bell = bell or Bell()

    async def step_and_rest() -> None:
        if not await step():
            await bell.wait(seconds)

    return step_and_rest


async def to_the_end(work: Coroutine[object, object, Result]) -> Result:
    """For a short step that must not be left half done: a cancellation waits for it."""
    task = asyncio.create_task(work)
    try:
        return await asyncio.shield(task)
    finally:
        while not task.done():
            with suppress(asyncio.CancelledError):
                await asyncio.wait([task])


async def within(
    clock: Clock, seconds: float, work: Coroutine[object, object, Result]
) -> Result | None:
    """None if `work` had to be stopped. Unlike `asyncio.timeout`, it goes by `clock`."""
    began, task = clock.now(), asyncio.create_task(work)
    try:
        while not task.done() and (clock.now() - began).total_seconds() < seconds:
            await asyncio.wait([task], timeout=_LOOK_SECONDS)
    finally:
        if task.cancel():
            await to_the_end(asyncio.wait([task]))
    return None if task.cancelled() else task.result()


async def _repeat(name: str, step: Step) -> None:
    pause = _FIRST_PAUSE
    while True:
        try:
            await step()
        except Exception as error:
            LOOP_FAILURES.labels(name, "outage" if isinstance(error, OUTAGES) else "fault").inc()
            if not isinstance(error, OUTAGES):
                log.error("loop_failed", loop=name, error=error)
            elif pause == _FIRST_PAUSE:
                log.warning("loop_waiting", loop=name, error=error)
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE)
        else:
            pause = _FIRST_PAUSE
