from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.messages import MessageQuery, Messages, Notice
from annie.kernel.outbox.store import Outbox

Part = Annotated[Id, Path()]


def outbox_routes(outbox: Outbox) -> APIRouter:
    router = create_router()

    @router.get("/v1/messages")
    async def list_messages(query: Annotated[MessageQuery, Query()]) -> Messages:
        """What she said unprompted or held back, each with the gate's reason, newest first."""
        return await outbox.listed(query)

    @router.get("/v1/messages/{message_id}/picture", response_class=Response)
    async def get_picture(message_id: Part) -> Response:
        """A message's picture, which is kept for two weeks."""
        picture = await outbox.picture(message_id)
        kind = "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"
        return Response(picture, media_type=kind, headers={"X-Content-Type-Options": "nosniff"})

    @router.post("/v1/notices", status_code=204, include_in_schema=False)
    async def take_notice(notice: Notice) -> None:
        await outbox.take_notice(notice)

    @router.get("/v1/outbox/{channel}", include_in_schema=False)
    async def list_undelivered(channel: Part) -> Messages:
        return await outbox.undelivered(channel)

    @router.delete("/v1/outbox/{channel}/{message_id}", include_in_schema=False)
    async def mark_delivered(channel: Part, message_id: Part) -> Messages:
        await outbox.mark_delivered(channel, message_id)
        return await outbox.undelivered(channel)

    return router
