"""Listing, adding and changing promises for the owner."""

from collections.abc import Sequence
from datetime import datetime

from annie.core.clients import ContextClient
from annie.core.dates import When
from annie.core.dates.saying import coming
from annie.core.promise_wording import described
from annie.core.settings import Settings
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.findings import Direction
from annie.core.wire.promises import NewPromise, Promise, PromiseChange, PromiseQuery
from annie.core.words import capital, folded_words
from annie.kernel.answers.facts import cited
from annie.kernel.intents.registry import Reply

_MOST_LISTED = 8
_NOTHING = {
    "by_owner": "You owe nothing that I know of.",
    "to_owner": "Nobody owes you anything that I know of.",
    None: "There are no open promises.",
}
_HEADINGS = {"by_owner": "You owe:", "to_owner": "You are waiting for:", None: "Open promises:"}
_CHANGED = {
    "kept": "Marked as done",
    "cancelled": "Cancelled",
    "dismissed": "Dropped, and I'll be warier of its like",
    "open": "Open again",
}


class PromiseDesk:
    def __init__(self, context: ContextClient, settings: Settings) -> None:
        self._context = context
        self._settings = settings
        self.zone = settings.zone

    async def open(self, now: datetime) -> list[Promise]:
        """The owner's own, the most urgent first."""
        page = await self._context.promises(PromiseQuery(now=now, limit=MAX_PAGE))
        return [promise for promise in page.promises if promise.direction != "between_others"]

    async def closed(self, now: datetime) -> list[Promise]:
        """The newest of the owner's own."""
        page = await self._context.promises(PromiseQuery(state="all", now=now, limit=MAX_PAGE))
        mine = (promise for promise in page.promises if promise.direction != "between_others")
        return [promise for promise in mine if promise.state != "open"]

    async def due_by(self, end: datetime, now: datetime, period: str) -> Reply:
        promises = [one for one in await self.open(now) if one.due and one.due <= end]
        if not promises:
            return Reply(f"No promise is {period} that I know of.")
        return self.numbered(f"{capital(period)}:", promises, now)

    async def get(self, promise_id: str) -> Promise:
        return await self._context.promise(promise_id)

    async def listing(self, now: datetime, direction: Direction | None, person: str = "") -> Reply:
        names = set(folded_words(person))
        promises = [
            promise
            for promise in await self.open(now)
            if direction in (None, promise.direction)
            and names <= set(folded_words(f"{promise.with_ or ''} {promise.what}"))
        ]
        if not promises:
            return Reply(_NOTHING[direction])
        return self.numbered(_HEADINGS[direction], promises, now)

    def numbered(self, heading: str, promises: Sequence[Promise], now: datetime) -> Reply:
        shown, more = promises[:_MOST_LISTED], len(promises) - _MOST_LISTED
        lines = [f"{n}. {described(one, now, self.zone)}" for n, one in enumerate(shown, 1)]
        ending = [f"And {more} more, less pressing."] * (more > 0)
        return self._reply("\n".join([heading, *lines, *ending]), shown, now)

    async def add(self, new: NewPromise, now: datetime) -> Reply:
        promise = await self._context.add_promise(new)
        return self._reply(f"Noted: {described(promise, now, self.zone)}.", [promise], now)

    async def change(self, promise_id: str, change: PromiseChange, now: datetime) -> Reply:
        """The reply is made from what was stored."""
        promise = await self._context.change_promise(promise_id, change)
        if change.state:
            text = f"{_CHANGED[change.state]}: {promise.what}."
        elif promise.snoozed_until and change.snoozed_until:
            text = f"Snoozed until {coming(promise.snoozed_until, now, self.zone)}: {promise.what}."
        else:
            text = f"Moved: {described(promise, now, self.zone)}."
        return self._reply(text, [promise], now)

    def _reply(self, text: str, promises: Sequence[Promise], now: datetime) -> Reply:
        citations = [cited(one.evidence[0], now, self._settings, "owner") for one in promises]
        return Reply(text, citations, [promise.id for promise in promises])


def as_due(when: When) -> datetime:
    """Context reads a date alone as the whole day."""
    return datetime.fromisoformat(when.at.date().isoformat()) if when.all_day else when.at
