"""What may be among the day's three priorities. Each source is a function of the occasion."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.core.promise_wording import described
from annie.core.wire.promises import Promise, PromiseQuery
from annie.worker.routines.occasion import Occasion

_LOOK_AHEAD = timedelta(days=2)
_MOST_MORNINGS_LATE = 2


@dataclass(frozen=True)
class Priority:
    id: str
    text: str
    urgency: float
    """On the scale of a promise's: 3 is something for today."""
    cited: Sequence[str]


Source = Callable[[Occasion], Awaitable[list[Priority]]]


async def promises(occasion: Occasion) -> list[Priority]:
    briefings = await occasion.sent("briefing", days=30)
    return [
        Priority(
            one.id, described(one, occasion.now, occasion.settings.zone), one.urgency, one.rests_on
        )
        for one in await occasion.promises(PromiseQuery())
        if _is_timely(one, [b.at for b in briefings if one.id in b.items], occasion)
    ]


def _is_timely(promise: Promise, briefed_at: list[datetime], occasion: Occasion) -> bool:
    """The same line every morning would be a nag, and soon unread."""
    if not promise.urgency:
        return False
    mornings = {at.date() for at in briefed_at if at.date() != occasion.now.date()}
    if promise.due is None:
        return promise.direction == "by_owner" and not mornings
    if promise.overdue:
        late = sum(day > promise.due.date() for day in mornings)
        return late < (_MOST_MORNINGS_LATE if promise.direction == "by_owner" else 1)
    days = promise.due.date() - occasion.now.date()
    return days <= (_LOOK_AHEAD if promise.direction == "by_owner" else timedelta())


SOURCES: Sequence[Source] = (promises,)
