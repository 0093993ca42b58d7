"""The usual days and time of something, from when it was done. Nothing here counts a miss."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from statistics import median_low

from annie.core.wire.habits import DAY_NAMES

_DAY = 24 * 60
_ABOUT = 75
"""Minutes either side of a time that are still about that time."""
_FEWEST_TIMED = 3


def usual_days(days: Sequence[date]) -> list[str]:
    """Weekdays on which it was done more often than not. `days` are distinct and in order."""
    span = (days[0] + timedelta(days=n) for n in range((days[-1] - days[0]).days + 1))
    came, done = Counter(day.weekday() for day in span), Counter(day.weekday() for day in days)
    return [name for day, name in enumerate(DAY_NAMES) if 2 * done[day] > came[day]]


def times_a_week(days: Sequence[date]) -> float:
    """A week's pattern is measured over whole weeks, or Monday to Friday would make seven."""
    weeks = (days[-1] - days[0]).days // 7 + 1
    return round(len(days) / weeks, 1)


def usual_time(moments: Sequence[datetime]) -> time | None:
    """The middle of the densest cluster, to five minutes, if most fall in it."""
    minutes = [60 * one.hour + one.minute for one in moments]

    def near(centre: int) -> list[int]:
        offsets = ((one - centre + _DAY // 2) % _DAY - _DAY // 2 for one in minutes)
        return [centre + offset for offset in offsets if abs(offset) <= _ABOUT]

    cluster = max(map(near, minutes), key=len, default=[])
    if len(cluster) < _FEWEST_TIMED or 2 * len(cluster) <= len(minutes):
        return None
    return time(*divmod(round(median_low(cluster) / 5) * 5 % _DAY, 60))
