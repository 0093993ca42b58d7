"""When a promise of the owner's is ripe for a nudge."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from annie.core.dates import find_when
from annie.core.wire.messages import Message
from annie.core.wire.promises import Promise

_FRESH_IN_MIND = timedelta(hours=1)
_CHANCE_TO_ACT = timedelta(hours=2)
_BEFORE_A_TIME = timedelta(hours=2)
_BEFORE_A_PART = timedelta(hours=1)
_UNDATED_AGE = timedelta(days=3)
_BETWEEN_TWO = timedelta(hours=20)
_TOO_LONG_AGO = timedelta(days=4)
_DAY_BEGINS, _DAY_OVER = time(9), time(21)
# What the briefing has named gets the morning before it is named again.
_MIDDAY, _AFTERNOON = time(11, 30), time(14)


def is_ripe(promise: Promise, earlier: Sequence[Message], briefed: bool, now: datetime) -> bool:
    """`earlier` is its nudges so far, newest first. `now` is in the owner's zone."""
    if not promise.urgency or now.time() >= _DAY_OVER:
        return False
    if promise.snoozed_until and not (earlier and earlier[0].at >= promise.snoozed_until):
        return True  # The owner named the moment.
    is_fresh = now - promise.changed_at < _FRESH_IN_MIND
    if is_fresh or (earlier and now - earlier[0].at < _BETWEEN_TWO):
        return False
    is_time = now.time() >= (_AFTERNOON if briefed else _DAY_BEGINS)
    if promise.due is None:
        return is_time and not earlier and now - promise.changed_at >= _UNDATED_AGE
    if promise.overdue:
        was_raised = any(nudge.at > promise.due for nudge in earlier)
        is_recent = promise.due.date() < now.date() and now - promise.due < _TOO_LONG_AGO
        return is_time and is_recent and not was_raised
    if hour := _hour_meant(promise, promise.due):
        return hour - now <= (_BEFORE_A_PART if promise.all_day else _BEFORE_A_TIME)
    if now - promise.changed_at < _CHANCE_TO_ACT:
        return False
    return promise.due.date() == now.date() and now.time() >= (_MIDDAY if briefed else _DAY_BEGINS)


def _hour_meant(promise: Promise, due: datetime) -> datetime | None:
    """A promise for "tonight" is due all day, but is no use at noon."""
    if not promise.all_day:
        return due
    said = find_when(promise.quote, promise.said_at)
    is_part_of_day = said and said.roughly and said.at.date() == due.date()
    is_deadline = said and promise.quote[said.start :].lower().startswith(("by", "before"))
    return said.at if said and is_part_of_day and not is_deadline else None
