"""What a routine is given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from annie.core.audit import Auditor
from annie.core.clients import ContextClient, KernelClient
from annie.core.creatures import Creature
from annie.core.fetching.download import Unfetched
from annie.core.settings import Settings
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.messages import Draft, Message, MessageQuery
from annie.core.wire.promises import Promise, PromiseQuery
from annie.core.wire.segments import Segment, SegmentQuery
from annie.worker.feeds.subscriptions import Subscriptions


@dataclass(frozen=True)
class Occasion:
    key: str
    """This run's own, for a draft that is made once in a run."""
    now: datetime
    """In the owner's zone. Nothing said after it counts."""
    settings: Settings
    context: ContextClient
    kernel: KernelClient
    audit: Auditor
    feeds: Subscriptions | None

    def midnight(self, days_on: int = 0) -> datetime:
        day = self.now.date() + timedelta(days=days_on)
        return datetime.combine(day, time(), self.settings.zone)

    async def heard(self, since: datetime, until: datetime) -> list[Segment]:
        """The owner's own day: no imports, forwards or other outside text."""
        segments = await self.context.all_segments(SegmentQuery(since=since, until=until))
        return [segment for segment in segments if segment.origin != "outside"]

    async def promises(self, query: PromiseQuery) -> list[Promise]:
        """The owner's own. One that came with an import is never brought up."""
        query = query.model_copy(update={"now": self.now, "limit": MAX_PAGE})
        return [
            promise
            for promise in (await self.context.promises(query)).promises
            if promise.direction != "between_others"
            and promise.said_at <= self.now
            and not promise.source.startswith("import:")
        ]

    async def sent(self, kind: str, days: int) -> list[Message]:
        """What she has said of a kind in the last days, newest first."""
        since, until = self.now - timedelta(days=days), self.now + timedelta(seconds=1)
        query = MessageQuery(kind=kind, since=since, until=until, limit=MAX_PAGE)
        return [
            one for one in (await self.kernel.messages(query)).messages if one.decision == "now"
        ]

    def leave_out(self, source: str, error: Exception) -> None:
        """A library's own words for the error may hold an address, so they are not audited."""
        self.audit.emit(
            Creature.MAGPIE,
            "source_left_out",
            "left_out",
            "{source} is left out: {cause}.",
            source=source,
            cause=str(error) if isinstance(error, Unfetched) else type(error).__name__,
        )


Routine = Callable[[Occasion], Awaitable[list[Draft]]]
