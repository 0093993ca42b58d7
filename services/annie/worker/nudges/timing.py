"""When a promise is ripe for a nudge."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from annie.core.wire.messages import Message
from annie.core.wire.promises import Promise

_FRESH_IN_MIND = timedelta(hours=2)
_BEFORE_A_TIME = timedelta(hours=2)
_UNDATED_AGE = timedelta(days=3)
_BETWEEN_TWO = timedelta(hours=20)
_TOO_LONG_AGO = timedelta(days=4)
# The briefing has named the day's promises, so the day gets its chance before a nudge.
_MIDDAY, _NEXT_MORNING, _DAY_OVER = time(11, 30), time(10), time(21)


def is_ripe(promise: Promise, earlier: Sequence[Message], now: datetime) -> bool:
    """`earlier` is its nudges so far, newest first. `now` is in the owner's zone."""
    if not promise.urgency or now.time() >= _DAY_OVER:
        return False
    if promise.snoozed_until and not (earlier and earlier[0].at >= promise.snoozed_until):
        return True  # The owner named the moment.
    if now - promise.changed_at < _FRESH_IN_MIND or (
        earlier and now - earlier[0].at < _BETWEEN_TWO
    ):
        return False
    if promise.due is None:
        is_old = now - promise.changed_at >= _UNDATED_AGE and now.time() >= _NEXT_MORNING
        return promise.direction == "by_owner" and not earlier and is_old
    if promise.overdue:
        is_next_day = promise.due.date() < now.date() and now.time() >= _NEXT_MORNING
        was_raised = any(nudge.at > promise.due for nudge in earlier)
        return is_next_day and not was_raised and now - promise.due < _TOO_LONG_AGO
    if promise.direction != "by_owner":
        return False  # Others get until their day is over.
    if promise.all_day:
        return promise.due.date() == now.date() and now.time() >= _MIDDAY
    return promise.due - now <= _BEFORE_A_TIME
