"""The journal's pages, less what is being forgotten: context may erase it a moment later."""

from collections import deque
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta

from annie.core.clients import ContextClient
from annie.core.clock import Clock
from annie.core.errors import Refused, Unavailable
from annie.core.wire.forgetting import Purge
from annie.core.wire.journal import JournalEntry, JournalPage, JournalQuery, JournalTurn
from annie.kernel.forgetting.forgotten import Forgotten

MOST_PAGES = 12
DAYS_BACK = 3
_ERASED_WITHIN = timedelta(minutes=15)


class Shelf:
    def __init__(self, context: ContextClient, clock: Clock) -> None:
        self._context = context
        self._clock = clock
        self._purges: deque[tuple[datetime, Purge]] = deque()

    def forget(self, purges: Iterable[Purge]) -> None:
        self._let_go()
        self._purges.extend((self._clock.now(), purge) for purge in purges)

    async def new_pages(self, now: datetime, offered: set[str]) -> list[str]:
        """In the order spoken. `now` is in the owner's zone; `offered` are earlier mornings'."""
        days = [now.date() - timedelta(days=back) for back in range(DAYS_BACK, -1, -1)]
        entries = [entry for day in days for entry in await self._entries(day)]
        # Yesterday's belong to this morning even if the owner had her read them last night.
        new = [one for one in entries if one.id not in offered or one.day in days[-2:]]
        return [one.id for one in new if one.began_at <= now][-MOST_PAGES:]

    async def page(self, page_id: str) -> JournalPage | None:
        try:
            page = await self._context.journal_page(page_id)
        except Refused:
            return None
        self._let_go()
        forgotten = Forgotten.by([purge for _, purge in self._purges])
        if touches(forgotten, page):
            turns = [turn for turn in page.turns if not _takes(forgotten, turn)]
            page = page.model_copy(update={"turns": turns, "footnote": None})
        return page if page.turns else None

    async def torn_out(self, pages: Sequence[JournalPage]) -> set[str]:
        days = {page.day for page in pages}
        try:
            kept = {entry.id for day in days for entry in await self._entries(day)}
        except Unavailable:
            return set()
        return {page.id for page in pages} - kept

    async def _entries(self, day: date) -> list[JournalEntry]:
        return (await self._context.journal(JournalQuery(day=day))).pages

    def _let_go(self) -> None:
        while self._purges and self._clock.now() - self._purges[0][0] > _ERASED_WITHIN:
            self._purges.popleft()


def touches(forgotten: Forgotten, page: JournalPage) -> bool:
    return (
        not forgotten.cited.isdisjoint(page.segments)
        or any(_takes(forgotten, turn) for turn in page.turns)
        or any(map(forgotten.shows_in, (page.footnote or "", *page.speakers)))
    )


def _takes(forgotten: Forgotten, turn: JournalTurn) -> bool:
    return (
        not forgotten.cited.isdisjoint([turn.id, *turn.cited])
        or any(since <= turn.said_at < until for since, until in forgotten.spans)
        or forgotten.shows_in(turn.text)
    )
