from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.core.web import create_router
from annie.core.wire.fields import Id, to_utc
from annie.core.wire.temper import (
    Allowance,
    CycleQuery,
    Cycles,
    Keys,
    Musing,
    Perceived,
    Temper,
    TemperQuery,
    Urge,
)
from annie.kernel.parts import Parts
from annie.kernel.temper.keeper import TemperKeeper
from annie.kernel.temper.reading import list_cycles, temper_at


def temper_routes(parts: Parts, keeper: TemperKeeper) -> APIRouter:
    router, settings = create_router(), parts.settings

    @router.get("/v1/temper")
    async def get_temper(query: Annotated[TemperQuery, Query()]) -> Temper:
        """How she feels, how much she wants to reach out, and where she stands with her limits."""
        now = to_utc(query.now, settings.zone) if query.now else parts.clock.now()
        return await temper_at(parts.pool, settings, now)

    @router.get("/v1/cycles")
    async def get_cycles(query: Annotated[CycleQuery, Query()]) -> Cycles:
        """Her feeling, desire, threshold and decision at each cycle, newest first."""
        return await list_cycles(parts.pool, settings, query)

    @router.post("/v1/temper/news", include_in_schema=False)
    async def sift(keys: Keys) -> Keys:
        return Keys(keys=await keeper.unnoticed(keys.keys))

    @router.post("/v1/temper/musings", include_in_schema=False)
    async def grant(musing: Musing) -> Allowance:
        return Allowance(began_at=await keeper.grant(musing))

    @router.put("/v1/cycles/{run_id}", include_in_schema=False)
    async def feel(run_id: Annotated[Id, Path()], perceived: Perceived) -> Urge:
        return Urge(openings=await keeper.feel(run_id, perceived))

    return router
