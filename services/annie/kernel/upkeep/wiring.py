from functools import partial

from fastapi import APIRouter

from annie.core.upkeep import Steps, step_router
from annie.core.wire.upkeep import UPKEEP, Report, Upkeep
from annie.kernel.inbox.checking import check_files
from annie.kernel.inbox.shelf import Shelf
from annie.kernel.parts import Ability, Parts
from annie.kernel.upkeep.expiry import expire
from annie.kernel.upkeep.reports import keep_report, last_report


def upkeep_ability(parts: Parts, shelf: Shelf) -> Ability:
    steps = Steps(
        {
            "decay": partial(expire, parts.pool, parts.clock),
            "inbox": partial(check_files, parts.pool, shelf),
        }
    )
    return Ability(routes=[upkeep_routes(parts, steps)], loops={"upkeep": steps.step})


def upkeep_routes(parts: Parts, steps: Steps) -> APIRouter:
    router = step_router(steps)

    @router.get("/v1/upkeep")
    async def upkeep() -> Upkeep:
        """What the last upkeep found, step by step, and when the next is due."""
        [routine] = [one for one in await parts.runs.routines() if one.name == UPKEEP]
        return Upkeep(last=await last_report(parts.pool), next_at=routine.next_at)

    @router.put("/v1/upkeep", include_in_schema=False, status_code=204)
    async def report_upkeep(report: Report) -> None:
        await keep_report(parts.pool, parts.outbox, report)

    return router
