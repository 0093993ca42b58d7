"""What may be among the day's three priorities. Each source is a function of the occasion."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.core.dates import find_when
from annie.core.dates.saying import coming
from annie.core.promise_wording import described
from annie.core.wire.entities import OWNER, FactQuery
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.promises import Promise, PromiseQuery
from annie.worker.nudges.doubts import is_unwelcome
from annie.worker.routines.occasion import Occasion

_LOOK_AHEAD = timedelta(days=2)
_MOST_MORNINGS_LATE = 2
_BIRTHDAY_URGENCY = {0: 6.0, 3: 1.5}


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
        and not (one.overdue and await is_unwelcome(one, occasion))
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


async def birthdays(occasion: Occasion) -> list[Priority]:
    """On the day, and once before it, while there is still time for a present."""
    query = FactQuery(relation="birthday", now=occasion.now, limit=MAX_PAGE)
    found = []
    for fact in (await occasion.context.facts(query)).facts:
        # The year of birth is not the year that is meant.
        when = find_when(re.sub(r"\b(?:19|20)\d\d\b(?!-)", "", fact.value), occasion.midnight())
        days = (when.at.date() - occasion.now.date()).days if when else None
        if when and days in _BIRTHDAY_URGENCY and fact.subject_id != OWNER:
            day = coming(when.at, occasion.now, occasion.settings.zone, all_day=True)
            cited = [fact.segment, *(source.segment for source in fact.lent_by)]
            name = re.sub(r"^[Mm]y ", "Your ", fact.subject)
            text = f"{name}'s birthday is {day if days == 0 else f'on {day}'}"
            found.append(Priority(fact.id, text, _BIRTHDAY_URGENCY[days], cited))
    return found


SOURCES: Sequence[Source] = (promises, birthdays)
