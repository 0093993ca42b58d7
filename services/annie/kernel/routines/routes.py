from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Path

from annie.core.web import create_router
from annie.core.wire.fields import Id, to_utc
from annie.core.wire.routines import Claim, Claimed, Outcome, Routines, Run, RunRequest
from annie.kernel.routines.runs import Runs

Part = Annotated[Id, Path()]
_MAX_OUTCOME_BYTES = 20_000_000


def routine_routes(runs: Runs, zone: ZoneInfo) -> APIRouter:
    router = create_router(_MAX_OUTCOME_BYTES)

    @router.get("/v1/routines")
    async def list_routines() -> Routines:
        """Each routine, when it next runs, and its last runs and misses."""
        return Routines(routines=await runs.routines())

    @router.post("/v1/routines/{name}/run", status_code=202)
    async def run_routine(name: Part, request: RunRequest | None = None) -> Run:
        """Run a routine now. What it says appears in `/v1/messages`."""
        return await runs.start(
            name, to_utc(request.now, zone) if request and request.now else None
        )

    @router.post("/v1/runs", include_in_schema=False)
    async def claim_run(claim: Claim) -> Claimed:
        return Claimed(run=await runs.claim(claim.worker, claim.lane, claim.living))

    @router.put("/v1/runs/{run_id}", include_in_schema=False)
    async def finish_run(run_id: Part, outcome: Outcome) -> Claimed:
        await runs.finish(run_id, outcome.drafts)
        return Claimed(run=None)

    return router
