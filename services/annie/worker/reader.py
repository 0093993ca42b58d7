"""Reading what is new in memory, and moving the watermark past it."""

import asyncio

from annie.core.audit import Auditor
from annie.core.clients import ContextClient
from annie.core.creatures import Creature
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.segments import SegmentQuery
from annie.core.wire.understanding import Title, Understanding
from annie.worker.titles import title_of


class Reader:
    def __init__(self, context: ContextClient, audit: Auditor) -> None:
        self._context = context
        self._audit = audit
        self._turn = asyncio.Lock()

    async def read(self) -> None:
        """Do all that is owed. Context says what that is, so a lost wake-up loses nothing."""
        async with self._turn:
            unread = await self._context.unread()
            while unread.untitled or unread.watermark < unread.through:
                titles = [await self._title(conversation) for conversation in unread.untitled]
                result = Understanding(
                    through=unread.through, titles=titles, complete=not unread.more
                )
                unread = await self._context.understood(result)
                self._audit.emit(
                    Creature.LIBRARIAN,
                    "speech_understood",
                    "titled" if titles else "read",
                    "Read the log up to record {through}, and titled {titles} conversations.",
                    through=result.through,
                    titles=len(titles),
                )

    async def _title(self, conversation: str) -> Title:
        page = await self._context.segments(SegmentQuery(conversation=conversation, limit=MAX_PAGE))
        title = await asyncio.to_thread(title_of, page.segments) if page.segments else ""
        return Title(conversation=conversation, title=title)
