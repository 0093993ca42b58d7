"""Reading what is new in memory, and moving the watermark past it."""

import asyncio
from contextlib import nullcontext

from spacy.language import Language

from annie.core.audit import Auditor
from annie.core.background import to_the_end
from annie.core.clients import ContextClient
from annie.core.creatures import Creature
from annie.core.household.wall import is_wall_shut
from annie.core.settings import Settings
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.findings import Wanted
from annie.core.wire.segments import SegmentQuery
from annie.core.wire.understanding import Title, Understanding, Unread
from annie.worker.crew import Crew
from annie.worker.understanding.passages import understand
from annie.worker.understanding.titles import title_of


class Reader:
    def __init__(
        self,
        settings: Settings,
        context: ContextClient,
        parser: Language,
        audit: Auditor,
        crew: Crew | None = None,
    ) -> None:
        self._settings = settings
        self._context = context
        self._parser = parser
        self._audit = audit
        self._crew = crew
        self._turn = asyncio.Lock()

    async def read(self) -> None:
        """Do all that is owed. Context says what that is, so a lost wake-up loses nothing."""
        async with self._turn:
            if _is_owed(await self._context.unread()):
                # A passage can close a promise in the one before, so workers read in turns.
                async with self._crew.turn("reading") if self._crew else nullcontext():
                    await self._read_on(await self._context.unread())

    async def _read_on(self, unread: Unread) -> None:
        while _is_owed(unread):
            with self._audit.working(Creature.LIBRARIAN) as work:
                result = await self._understand(unread)
                unread = await self._context.understood(result)
                work.finish(
                    "speech_understood",
                    "titled" if result.titles else "read",
                    "Read {segments} segments up to record {through}, made {findings} "
                    "findings, and titled {titles} conversations.",
                    segments=len(result.read),
                    through=result.through,
                    findings=len(result.findings),
                    titles=len(result.titles),
                )

    async def _understand(self, unread: Unread) -> Understanding:
        # The parser is for one thread at a time, so a cancellation waits for it.
        findings, scopes = await to_the_end(
            asyncio.to_thread(understand, unread, self._settings, self._parser)
        )
        if "family" in scopes.values() and await is_wall_shut(self._settings):
            listed = {one.segment for one in findings if isinstance(one, Wanted)}
            scopes = {one: its for one, its in scopes.items() if its == "private" or one in listed}
        return Understanding(
            through=unread.through,
            titles=[await self._title(conversation) for conversation in unread.untitled],
            read=[segment for passage in unread.passages for segment in passage.fresh],
            findings=findings,
            scopes=scopes,
            complete=not unread.more,
        )

    async def _title(self, conversation: str) -> Title:
        page = await self._context.segments(SegmentQuery(conversation=conversation, limit=MAX_PAGE))
        title = await asyncio.to_thread(title_of, page.segments) if page.segments else ""
        return Title(conversation=conversation, title=title)


def _is_owed(unread: Unread) -> bool:
    return bool(unread.passages or unread.untitled) or unread.watermark < unread.through
