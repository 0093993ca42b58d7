"""A call as a Pipecat pipeline. Pipecat is imported only here, and only for the first call."""

import asyncio
import sys
from collections.abc import Awaitable
from typing import TypeVar

import pipecat  # noqa: F401

Result = TypeVar("Result")


async def _wait_for(fut: Awaitable[Result], timeout: float | None) -> Result:  # noqa: ASYNC109
    async with asyncio.timeout(timeout):
        return await fut


if sys.version_info < (3, 12):
    # Pipecat has just given the whole process a `wait_for` whose cancellation `asyncio.timeout`
    # does not know for its own, so a slow Redis would end a loop. This one acts as 3.12's does.
    asyncio.wait_for = _wait_for  # type: ignore[assignment]
