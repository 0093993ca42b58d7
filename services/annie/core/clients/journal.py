from collections.abc import Sequence
from urllib.parse import quote

from annie.core.clients.base import Client, fields
from annie.core.wire.journal import (
    Bookmark,
    ChatTurnIds,
    Evening,
    Filed,
    Journal,
    JournalPage,
    JournalQuery,
    Owed,
    OwedFootnote,
    Reading,
)

_DESK = "/v1/journal-desk"


class JournalCalls(Client):
    async def journal(self, query: JournalQuery) -> Journal:
        return await self._call(Journal, "GET", "/v1/journal", params=fields(query))

    async def journal_page(self, page_id: str) -> JournalPage:
        return await self._call(JournalPage, "GET", f"/v1/journal/{quote(page_id, safe='')}")

    async def journal_bookmark(self) -> Bookmark:
        return await self._call(Bookmark, "GET", f"{_DESK}/bookmark")

    async def file_evening(self, evening: Evening) -> Filed:
        body = evening.model_dump(mode="json")
        return await self._call(Filed, "POST", f"{_DESK}/evenings", json=body)

    async def owed_footnote(self, but: Sequence[str]) -> Owed | None:
        return (await self._call(OwedFootnote, "GET", f"{_DESK}/owed", params={"but": but})).owed

    async def note_reading(self, page_id: str, reading: Reading) -> None:
        await self._bytes("PUT", f"{_DESK}/owed/{page_id}", json=fields(reading))

    async def journalled_turns(self) -> list[str]:
        return (await self._call(ChatTurnIds, "GET", f"{_DESK}/turns")).ids

    async def drop_journalled_turns(self, ids: list[str]) -> None:
        await self._bytes("POST", f"{_DESK}/turns/gone", json=fields(ChatTurnIds(ids=ids)))
