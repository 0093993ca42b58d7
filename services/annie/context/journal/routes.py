from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.context.journal.binder import Binder
from annie.context.journal.desk import Desk
from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.journal import (
    Bookmark,
    ChatTurnIds,
    Evening,
    Filed,
    Journal,
    JournalPage,
    JournalQuery,
    OwedFootnote,
    Reading,
)

PageId = Annotated[Id, Path()]

_A_WEEK_OF_CHATS = 64_000_000


def journal_routes(binder: Binder) -> APIRouter:
    router = create_router()

    @router.get("/v1/journal")
    async def list_journal(query: Annotated[JournalQuery, Query()]) -> Journal:
        """List her journal's pages with their footnotes, the latest day first."""
        async with binder.opened() as table:
            return await table.find(query)

    @router.get("/v1/journal/{page_id}")
    async def journal_page(page_id: PageId) -> JournalPage:
        """One page: the exact transcript, and her footnote."""
        async with binder.opened() as table:
            return table.page(await table.row(page_id))

    @router.delete("/v1/journal/{page_id}", status_code=204)
    async def tear_out_page(page_id: PageId) -> None:
        """Tear a page out, for good. The conversation itself is still remembered."""
        await binder.tear_out(page_id)

    return router


def desk_routes(binder: Binder, desk: Desk) -> APIRouter:
    """For the worker and the kernel."""
    router = create_router(max_body=_A_WEEK_OF_CHATS)

    @router.get("/v1/journal-desk/bookmark", include_in_schema=False)
    async def bookmark() -> Bookmark:
        return await desk.bookmark()

    @router.post("/v1/journal-desk/evenings", include_in_schema=False)
    async def file_evening(evening: Evening) -> Filed:
        return await desk.file(evening)

    @router.get("/v1/journal-desk/owed", include_in_schema=False)
    async def owed(but: Annotated[list[Id] | None, Query()] = None) -> OwedFootnote:
        return OwedFootnote(owed=await desk.owed(but or []))

    @router.put("/v1/journal-desk/owed/{page_id}", include_in_schema=False, status_code=204)
    async def note_reading(page_id: PageId, reading: Reading) -> None:
        await desk.note(page_id, reading)

    @router.get("/v1/journal-desk/turns", include_in_schema=False)
    async def chat_turns() -> ChatTurnIds:
        return ChatTurnIds(ids=await desk.chat_turns())

    @router.post("/v1/journal-desk/turns/gone", include_in_schema=False, status_code=204)
    async def drop_chat_turns(gone: ChatTurnIds) -> None:
        await binder.drop_chat_turns(set(gone.ids))

    return router
