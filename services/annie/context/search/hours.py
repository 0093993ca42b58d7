"""The hour that a question names: "at 8 am today", "around 3 yesterday", "at lunchtime"."""

import re
from datetime import datetime, timedelta

from annie.core.dates.periods import NamedPeriod
from annie.core.dates.walls import midnight

_DAY = timedelta(days=1)
_LEEWAY = timedelta(minutes=45)
_HOUR = re.compile(
    r"\b(?:at|around) (?:(?P<lunch>lunchtime|noon|midday)"
    r"|(?P<hour>[01]?\d|2[0-3])(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>[ap]m)?)\b",
    re.IGNORECASE | re.ASCII,
)
_LUNCH = 12.75
_TOPIC = re.compile(r"\babout (?!at\b|around\b|yesterday|today|on\b|this\b|last\b)", re.IGNORECASE)


def narrowed(text: str, day: NamedPeriod | None, now: datetime) -> NamedPeriod | None:
    """The time around that hour: on the day named, or else when the clock last showed it."""
    found = _HOUR.search(text)
    # In "What did she say about the train at 6?" the hour is the train's.
    if not found or _TOPIC.search(text, 0, found.end()) or (day and day.until - day.since > _DAY):
        return None
    if found["lunch"]:
        hours = [_LUNCH]
    else:
        hour, half = int(found["hour"]), (found["half"] or "").lower()
        hours = [hour] if hour > 12 or not hour else [hour % 12, hour % 12 + 12]
        hours = [hours[-1] if half == "pm" else hours[0]] if half else hours
        hours = [one + int(found["minute"] or 0) / 60 for one in hours]
    since, until = (day.since, min(day.until, now)) if day else (now - _DAY, now)
    moments = [midnight(since) + timedelta(days, hours=hour) for days in (0, 1) for hour in hours]
    moment = max((one for one in moments if since <= one < until), default=None)
    return NamedPeriod(moment - _LEEWAY, moment + _LEEWAY, found.span()) if moment else None
