from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.context.lists.keeper import ListKeeper
from annie.core.web import create_router
from annie.core.wire.lists import ListChange, ListChanged, ListName, ListQuery, SharedList

Named = Annotated[ListName, Path()]


def list_routes(keeper: ListKeeper) -> APIRouter:
    router = create_router()

    @router.get("/v1/lists/{name}")
    async def read_list(name: Named, query: Annotated[ListQuery, Query()]) -> SharedList:
        """What is on a list, such as `groceries`."""
        return await keeper.read(name, query)

    @router.post("/v1/lists/{name}")
    async def change_list(name: Named, change: ListChange) -> ListChanged:
        """Add items to a list, remove some, or clear it."""
        return await keeper.change(name, change)

    return router
