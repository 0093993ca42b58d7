"""From the owner's words to a time, and from the stored row back to words."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from annie.core.dates import find_whens, wall_time, without_when
from annie.core.dates.saying import coming
from annie.core.errors import Refused
from annie.core.wire.reminders import Reminder
from annie.kernel.reminders.recurrence import USUAL_TIME, Recurrence, find_recurrence

_LEAD = re.compile(r"^(?:(?:please|to|that|about|of|for)\b\s*|[\s,:;-]+)+", re.IGNORECASE)
_UNREAD_REPEAT = re.compile(
    r"\b(?:every|each)\s+(?:\S+\s+){0,3}(?:minute|hour|day|week|month)", re.I
)
_SOON = timedelta(hours=1)


@dataclass(frozen=True)
class Timed:
    at: datetime
    recurrence: Recurrence | None
    rest: str
    """The words that are not about when."""


def read_time(words: str, now: datetime) -> Timed | None:
    """None if the words name no time. `now` is in the owner's zone."""
    if repeating := find_recurrence(words, now):
        recurrence, rest = repeating
        return Timed(recurrence.after(now), recurrence, _bare(rest))
    if _UNREAD_REPEAT.search(words):
        raise Refused(422, "I can't follow how often that is. Try “every Monday at 8”.")
    if not (whens := find_whens(words, now)):
        return None
    # "On Friday to book the 7 pm table" has two: the one that leads is when, or else the last.
    when = whens[0] if not _bare(words[: whens[0].start]) else whens[-1]
    at = when.at
    if when.all_day:
        at = wall_time(datetime.combine(at.date(), USUAL_TIME), ZoneInfo(str(now.tzinfo)))
    if at <= now and (when.all_day or when.roughly) and at.date() == now.date():
        at = now + _SOON
    if at <= now:
        raise Refused(422, "That time has already passed, so I set nothing.")
    return Timed(at, None, _bare(without_when(words, when)))


def described(reminder: Reminder, now: datetime, zone: ZoneInfo) -> str:
    if reminder.next_at is None:
        return f"{reminder.text} (no longer set)"
    first = coming(reminder.next_at, now, zone)
    when = f"{reminder.repeats}, next {first}" if reminder.repeats else first
    return f"{reminder.text} ({when})"


def confirmed(reminder: Reminder, now: datetime, zone: ZoneInfo) -> str:
    return f"Reminder set: {described(reminder, now, zone)}."


def _bare(words: str) -> str:
    return re.sub(r"(?i)(?:[\s,.!?]|\bplease$)+$", "", _LEAD.sub("", words.strip(" .!?")))
