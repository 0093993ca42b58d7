"""From the owner's words to a time, and from the stored row back to words."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from annie.core.dates import When, find_when, wall_time
from annie.core.dates.saying import coming
from annie.core.errors import Refused
from annie.core.wire.reminders import Reminder
from annie.kernel.reminders.clauses import find_schedule
from annie.kernel.reminders.recurrence import USUAL_TIME, Recurrence, recurrence_of

_LEAD = re.compile(r"^(?:(?:please|to|that|about|of|for)\b\s*|[\s,:;-]+)+", re.IGNORECASE)
_STRETCH = re.compile(
    r"(?:(?:at|on|over|sometime) )?(?:this|next|the) (?P<unit>weekend|week|month)"
    r"|(?:sometime )?in [a-z]+(?: \d{4})?",
    re.IGNORECASE,
)
_SOON = timedelta(hours=1)
_NAP = timedelta(hours=4)
_FURTHEST_YEARS = 100


@dataclass(frozen=True)
class Timed:
    at: datetime
    recurrence: Recurrence | None
    rest: str
    """The words that are not about when."""


def read_time(words: str, now: datetime, *, to_wake: bool = False) -> Timed | None:
    """None if the words name no time. `now` is in the owner's zone."""
    words = " ".join(words.split())
    if not (schedule := find_schedule(words, now)):
        return None
    rest, repeat = _bare(schedule.rest), schedule.repeat

    def read(said: str, since: datetime, matter: str) -> When | None:
        """The matter tells which half of the day is meant: "at 7, breakfast"."""
        when = find_when(f"{said}. {matter}", since)
        if when and when.at.year - now.year > _FURTHEST_YEARS:
            raise Refused(422, "That is too far off, so I set nothing.")
        return when if when and when.start < len(said) else None

    matter = f"{rest} wake" if to_wake else rest
    if repeat:
        # Read from the start of the day, "at 7" is the usual 7 and not merely the next.
        dawn = now.replace(hour=6, minute=0, second=0, microsecond=0)
        recurrence = recurrence_of(
            repeat, read(f"{schedule.when} {repeat.part}", dawn, matter), now
        )
        return Timed(recurrence.after(now), recurrence, rest)
    when = read(schedule.when, now, rest)
    if when and to_wake and when.at - now > _NAP:
        when = read(schedule.when, now, matter)
    return Timed(_instant(when, schedule.when, now), None, rest) if when else None


def moved_time(words: str, old: datetime, now: datetime) -> datetime | None:
    """What the words leave out, the day or the time, stays as it was."""
    when = find_when(words, now)
    if when and when.all_day:
        words = f"{words} at {old:%I:%M%p}"
    elif when and not when.names_day and not words.lower().startswith("in "):
        # Of the hours that "8" may be, the nearest to the old one is meant.
        dated = [f"{old:%Y-%m-%d} {words} in the {half}" for half in ("morning", "evening")]
        readings = {said: one.at for said in dated if (one := find_when(said, now))}
        nearest = min(readings, key=lambda said: abs(readings[said] - old), default=words)
        words = f"{old:%Y-%m-%d} {words}" if when.roughly else nearest
    timed = read_time(words, now) if when else None
    return timed.at if timed and not (timed.rest or timed.recurrence) else None


def _instant(when: When, said: str, now: datetime) -> datetime:
    at = when.at
    if when.all_day:
        day = max(_first_day(at.date(), said), now.date())
        at = wall_time(datetime.combine(day, USUAL_TIME), now.tzinfo)
    is_past = at.timestamp() <= now.timestamp()
    if (when.all_day or when.roughly) and at.date() == now.date():
        # "Tonight", said at nine, is soon and not at the end of the night.
        usual = find_when(said, now.replace(hour=0, minute=0))
        if is_past or (when.roughly and usual and usual.at <= now):
            return now.astimezone(UTC) + _SOON
    if is_past:
        raise Refused(422, "That time has already passed, so I set nothing.")
    return at


def _first_day(last: date, said: str) -> date:
    """A deadline of "next week" is its end, but a reminder is wanted at its start."""
    if not (stretch := _STRETCH.fullmatch(said)):
        return last
    days = {"weekend": 1, "week": last.weekday()}.get((stretch["unit"] or "").lower(), last.day - 1)
    return last - timedelta(days=days)


def described(reminder: Reminder, now: datetime, zone: ZoneInfo) -> str:
    if reminder.next_at is None:
        return f"{reminder.text} (no longer set)"
    first = coming(reminder.next_at, now, zone)
    when = f"{reminder.repeats}, next {first}" if reminder.repeats else first
    return f"{reminder.text} ({when})"


def confirmed(reminder: Reminder, now: datetime, zone: ZoneInfo) -> str:
    return f"Reminder set: {described(reminder, now, zone)}."


def _bare(words: str) -> str:
    bare = re.sub(r"(?i)\bplease$", "", _LEAD.sub("", words.strip(" .!?")))
    return re.sub(r"(?<![\s,.!?])[\s,.!?]+$", "", bare)
