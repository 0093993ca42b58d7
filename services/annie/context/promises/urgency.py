"""How much an open promise presses: its deadline, its age, and who is waiting."""

from datetime import datetime, timedelta

from annie.context.promises.history import Life

_SAME_DAY = 3
_UNDATED = 0.3
_DAY = timedelta(days=1)


def urgency_of(life: Life, now: datetime) -> float:
    """`now` is in the owner's zone."""
    if life.state_at(now) != "open" or (life.snoozed_until and life.snoozed_until > now):
        return 0
    days_old = max((now - life.first.said_at) / _DAY, 0)
    age = 1 + min(days_old, 14) / 28
    return round(_deadline(life.due, now) * age * _waiting(life), 3)


def _deadline(due: datetime | None, now: datetime) -> float:
    if due is None:
        return _UNDATED
    days = (due.astimezone(now.tzinfo).date() - now.date()).days
    if days > 0:
        return max(1 / days**0.5, _UNDATED)
    # What is long overdue must not crowd out what can still be done on time.
    return max(_SAME_DAY * 0.8**-days, 1)


def _waiting(life: Life) -> float:
    if life.made.direction == "by_owner":
        return 1.25 if life.made.promisee else 1
    return 0.6 if life.made.direction == "to_owner" else 0.1
