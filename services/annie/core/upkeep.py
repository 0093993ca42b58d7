"""A service's steps of the night's upkeep. One can take hours, so it outlives its request."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated

import asyncpg
import structlog
from fastapi import APIRouter, Path

from annie.core.background import Bell
from annie.core.errors import AnnieError, Refused, Unavailable, aside
from annie.core.outages import OUTAGES
from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.upkeep import Result, StepName, StepProgress

log = structlog.get_logger()

Work = Callable[[], Awaitable[Result]]

_WAIT_SECONDS = 1
_KEPT = 40
_WHAT_TO_DO = "Run `annie doctor`, and see that the disk has room. I will try again next night."
_DOING: dict[StepName, str] = {
    "decay": "clear out what has expired",
    "log": "check my log",
    "tables": "check my database",
    "index": "check my search index",
    "reindex": "bring my search index up to date",
    "files": "check my entity files and journal",
    "inbox": "check the inbox folder",
    "audit": "archive old audit events",
    "backup": "make the backup",
    "drill": "try restoring the backup",
}


def failure(name: StepName, error: Exception) -> Result:
    log.error("upkeep_failed", step=name, error=error)
    why = f". {error}" if isinstance(error, AnnieError) else f"{aside(error)}. {_WHAT_TO_DO}"
    return Result(state="failed", advice=f"I could not {_DOING[name]}{why}")


class Steps:
    """One at a time, and each once for a run. `step` is the loop that does them."""

    def __init__(self, works: Mapping[StepName, Work]) -> None:
        self._works = works
        self._asked: dict[tuple[str, StepName], asyncio.Future[Result | None]] = {}
        self._bell = Bell()

    async def step(self) -> None:
        for (_, name), answer in list(self._asked.items()):
            if not answer.done():
                answer.set_result(await self._do(name))
        for old in [key for key, answer in self._asked.items() if answer.done()][:-_KEPT]:
            del self._asked[old]
        await self._bell.wait(3600)

    async def progress(self, run_id: str, name: StepName) -> StepProgress:
        if name not in self._works:
            raise Refused(404, "That step is another service's.")
        answer = self._asked.setdefault((run_id, name), asyncio.Future())
        self._bell.ring()
        if not (await asyncio.wait([answer], timeout=_WAIT_SECONDS))[0]:
            return StepProgress(result=None)
        if answer.result() is None:
            self._asked.pop((run_id, name), None)
            raise Unavailable("A server does not answer. Ask again.")
        return StepProgress(result=answer.result())

    async def _do(self, name: StepName) -> Result | None:
        """None if a server was away, which is worth another try. A failing disk is not."""
        try:
            return await self._works[name]()
        except Exception as error:
            is_disk = isinstance(error, OSError) and not isinstance(error, ConnectionError)
            is_disk |= isinstance(error, asyncpg.DiskFullError)
            return None if isinstance(error, OUTAGES) and not is_disk else failure(name, error)


def step_router(steps: Steps) -> APIRouter:
    router = create_router()

    @router.put("/v1/upkeep/{run_id}/{name}", include_in_schema=False)
    async def take_step(run_id: Annotated[Id, Path()], name: StepName) -> StepProgress:
        return await steps.progress(run_id, name)

    return router
