from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.trust import (
    Domain,
    RoutineReply,
    SignalQuery,
    Signals,
    Trial,
    TrialDecision,
    Trust,
)
from annie.kernel.parts import Parts
from annie.kernel.trust.keeper import TrustKeeper
from annie.kernel.trust.ledger import listed


def trust_routes(parts: Parts, keeper: TrustKeeper) -> APIRouter:
    router = create_router()

    @router.get("/v1/trust")
    async def get_trust() -> Trust:
        """Her trust profile, where she has lowered her autonomy, and any step up."""
        return await keeper.standing()

    @router.get("/v1/trust/signals")
    async def list_signals(query: Annotated[SignalQuery, Query()]) -> Signals:
        """The outcomes that the profile rests on, newest first. They hold no words."""
        return await listed(parts.pool, query, parts.settings.zone)

    @router.delete("/v1/trust/signals", status_code=204)
    async def erase_signals() -> None:
        """Erase every outcome so far. What is lowered or approved stays as it is."""
        await keeper.erase()

    @router.delete("/v1/trust/lowered/{domain}")
    async def lift_lowering(domain: Domain) -> Trust:
        """Give back the autonomy that she lowered in a domain."""
        await keeper.lowerings.lift(domain)
        return await keeper.standing()

    @router.post("/v1/trust/trials/{trial_id}")
    async def decide_trial(trial_id: Annotated[Id, Path()], body: TrialDecision) -> Trial:
        """Accept or decline a proposal; keep or revoke a trial. 409 if it is not at that stage."""
        return await keeper.trials.decide(trial_id, body.decision)

    @router.delete("/v1/trust/replies/{reply_id}")
    async def stop_reply(reply_id: Annotated[Id, Path()]) -> RoutineReply:
        """Stop a routine reply, which stays as a draft. 409 if it is too late."""
        return await keeper.windows.stop(reply_id)

    return router
