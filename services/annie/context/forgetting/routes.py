from typing import Annotated

from fastapi import APIRouter, Path

from annie.context.forgetting.orders import Forgetter
from annie.core.errors import Refused
from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.forgetting import Forget, Forgetting


def forgetting_routes(forgetter: Forgetter) -> APIRouter:
    router = create_router()

    @router.post("/v1/forget")
    async def forget(order: Forget) -> Forgetting:
        """Say what would be forgotten or, with `confirm`, forget it for good.

        Nothing finds it once this replies. It is off the disk when `pending` is 0.
        """
        return await forgetter.forget(order)

    @router.delete("/v1/segments/{segment_id:path}")
    async def forget_segment(segment_id: Annotated[Id, Path()]) -> Forgetting:
        """Forget one segment at once, and all that rests on it alone."""
        forgotten = await forgetter.forget(Forget(segments=[segment_id], confirm=True))
        if not forgotten.segments:
            raise Refused(404, "There is no segment with that id.")
        return forgotten

    return router
