"""The journal's pages, less what is being forgotten: context may erase it a moment later."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from annie.core.clients import ContextClient
from annie.core.clock import Clock
from annie.core.errors import Refused, Unavailable
from annie.core.fingerprints import shows
from annie.core.wire.forgetting import Purge
from annie.core.wire.journal import JournalEntry, JournalPage, JournalQuery, JournalTurn

MOST_PAGES = 12
DAYS_BACK = 3
_ERASED_WITHIN = timedelta(minutes=15)


@dataclass(frozen=True)
class Forgotten:
    segments: frozenset[str]
    prints: frozenset[int]
    spans: tuple[tuple[datetime, datetime], ...]

    @classmethod
    def by(cls, purges: Sequence[Purge]) -> "Forgotten":
        return cls(
            frozenset(one for purge in purges for one in (*purge.segments, *purge.borrowers)),
            frozenset(one for purge in purges for one in purge.prints),
            tuple(span for purge in purges for span in purge.spans),
        )

    def shows_in(self, text: str) -> bool:
        return bool(self.prints) and shows(self.prints, text)

    def touches(self, page: JournalPage) -> bool:
        return (
            not self.segments.isdisjoint(page.segments)
            or any(map(self._takes, page.turns))
            or any(map(self.shows_in, (page.footnote or "", *page.speakers)))
        )

    def cleared(self, page: JournalPage) -> JournalPage:
        if not self.touches(page):
            return page
        turns = [turn for turn in page.turns if not self._takes(turn)]
        return page.model_copy(update={"turns": turns, "footnote": None})

    def _takes(self, turn: JournalTurn) -> bool:
        return (
            not self.segments.isdisjoint([turn.id, *turn.cited])
            or any(since <= turn.said_at < until for since, until in self.spans)
            or self.shows_in(turn.text)
        )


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
        page = Forgotten.by([purge for _, purge in self._purges]).cleared(page)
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
