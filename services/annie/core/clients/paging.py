"""Reading all of a list that is served a page at a time."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from annie.core.wire.fields import MAX_PAGE, Wire

Query = TypeVar("Query", bound=Wire)
Reply = TypeVar("Reply")
Item = TypeVar("Item")


async def every_page(
    ask: Callable[[Query], Awaitable[Reply]], query: Query, items_of: Callable[[Reply], list[Item]]
) -> list[Item]:
    items: list[Item] = []
    while True:
        reply = await ask(query.model_copy(update={"limit": MAX_PAGE, "offset": len(items)}))
        items += (page := items_of(reply))
        if len(page) < MAX_PAGE:
            return items
