from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.core.web import create_router
from annie.core.wire.fields import Id, Page
from annie.core.wire.messages import Messages
from annie.kernel.outbox.store import Outbox

Part = Annotated[Id, Path()]


def outbox_routes(outbox: Outbox) -> APIRouter:
    router = create_router()

    @router.get("/v1/messages")
    async def list_messages(page: Annotated[Page, Query()]) -> Messages:
        """Task reports and requests for approval, sent or held, newest first."""
        return await outbox.listed(page)

    @router.get("/v1/outbox/{channel}", include_in_schema=False)
    async def list_undelivered(channel: Part) -> Messages:
        return await outbox.undelivered(channel)

    @router.delete("/v1/outbox/{channel}/{message_id}", include_in_schema=False)
    async def mark_delivered(channel: Part, message_id: Part) -> Messages:
        await outbox.mark_delivered(channel, message_id)
        return await outbox.undelivered(channel)

    return router
