from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.core.web import create_router
from annie.core.wire.approvals import Approval, ApprovalQuery, Approvals, Card, Decision
from annie.core.wire.fields import Id
from annie.kernel.approvals.store import ApprovalStore


def approval_routes(approvals: ApprovalStore) -> APIRouter:
    router = create_router()

    @router.get("/v1/approvals")
    async def list_approvals(query: Annotated[ApprovalQuery, Query()]) -> Approvals:
        """List requests for approval: pending ones first, then the newest."""
        return Approvals(approvals=await approvals.listed(query))

    @router.post("/v1/approvals/{approval_id}")
    async def decide(approval_id: Annotated[Id, Path()], decision: Decision) -> Approval:
        """Approve or deny. 409 if it is already decided or has expired."""
        return await approvals.decide(approval_id, decision)

    @router.post("/v1/approvals/{approval_id}/card", include_in_schema=False)
    async def send_card(approval_id: Annotated[Id, Path()]) -> Card:
        return await approvals.send_card(approval_id)

    return router
