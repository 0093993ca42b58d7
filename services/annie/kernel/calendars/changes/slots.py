"""From the owner's words to when an event starts and ends."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from annie.core.dates import When, find_when, wall_time, without_when
from annie.core.dates.lengths import length_of, length_pattern
from annie.core.dates.phrases import HOUR_WORD, groups_of, phrase
from annie.core.dates.saying import dated
from annie.core.errors import Refused
from annie.core.wire.calendar import CalendarEvent
from annie.kernel.calendars.changes.ranges import clock_in, without_last_day, without_last_hour

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
_LONGEST, _FURTHEST = 366 * _DAY, 10 * 366 * _DAY
LENGTH = length_pattern("(?: |-)?", r"(?:hour|hr|minute|min|day|week|fortnight)s?|(?<=\d)[hm]")
_LASTS = [
    phrase(rf"(?:for|lasting) (?:about )?(?:a (?=quarter))?{LENGTH}"),
    phrase(rf"(?<!\bin\s)(?:an? )?{LENGTH}(?<![yks])(?:[ -]long)?(?= (?!from|later|before|after))"),
    phrase(rf"(?<=,\s){LENGTH}(?=\W*$)"),
]
_ALL_DAY = phrase(r"(?:as an? |for )?(?:all[ -]day(?: event)?|the (?:whole )?day(?! after))")
_STRETCH = re.compile(r"\b(?:week|weekend|month|quarter|year|early|mid|late)\b|^in [a-z]+$", re.I)
_ONE_DAY = re.compile(r"\d|day\b|tomorrow|\b(?:a|one) (?:week|month|year)|\b(?:mon|fri)\b", re.I)
_BARE_HOUR = re.compile(
    rf"^(?=(?:\d\d?(?:\.\d\d)?|{HOUR_WORD})(?:$| (?:on|this|next|tom|tod|\w+day)))"
    r"|(?:(?<=day )|(?<=tomorrow ))(?=\d\d?(?:\.\d\d)?\W*$)",
    re.IGNORECASE,
)
_SAME_TIME = re.compile(r"\b(?:at )?(?:the )?same time\b", re.IGNORECASE)
_PART = re.compile(r"morning|afternoon|evening|night", re.IGNORECASE)


@dataclass(frozen=True)
class Slot:
    """Instants in UTC. An all-day one runs between the owner's midnights."""

    start: datetime
    end: datetime
    all_day: bool = False

    @classmethod
    def of(cls, event: CalendarEvent) -> "Slot":
        return cls(event.start.astimezone(UTC), event.end.astimezone(UTC), event.all_day)

    def days(self, zone: tzinfo | None) -> tuple[date, date]:
        """Its first, and the one on which it ends."""
        return self.start.astimezone(zone).date(), self.end.astimezone(zone).date()

    def worded(self, now: datetime) -> str:
        """Never "tomorrow", since a card may be read on another day. `now` has the owner's zone."""
        start, end = (at.astimezone(now.tzinfo) for at in (self.start, self.end))
        if self.all_day:
            last = end - _DAY
            until = f" to {dated(last, now)}" * (last.date() > start.date())
            return f"{dated(start, now)}{until}, all day"
        if end - start >= _DAY:
            return f"{dated(start, now)}, {start:%H:%M}, to {dated(end, now)}, {end:%H:%M}"
        return f"{dated(start, now)}, {start:%H:%M}" + f"–{end:%H:%M}" * (self.end > self.start)


def read_slot(text: str, now: datetime) -> tuple[Slot, str] | None:
    """With the words that are not about when. None if they name no one day."""
    text, length = _without_length(_BARE_HOUR.sub("at ", text))
    text, last_day = without_last_day(text, now)
    text, last_hours = without_last_hour(text)
    text = _ALL_DAY.sub("", text)
    if not (when := find_when(text, now)) or _is_a_stretch(text, when):
        return None
    if not when.all_day:
        slot = _timed(when.at, length or _HOUR, last_hours, last_day)
    elif length and length % _DAY:
        return None  # It is to last an hour or so, and nothing says which.
    else:
        first = when.at.date()
        slot = _whole_days(first, last_day + _DAY if last_day else first + (length or _DAY), now)
    return checked(slot, now), without_when(text, when)


def moved_to(words: str, old: Slot, now: datetime) -> Slot | None:
    """What the words leave out stays as it was. None if they say anything but when."""
    was = old.start.astimezone(now.tzinfo)
    words = _BARE_HOUR.sub("at ", _SAME_TIME.sub("", words).strip(" ,"))
    words, last_hours = without_last_hour(words)
    if re.fullmatch(r"(?i)(?:the )?(?:next|following) week|the week after", words):
        is_weeks_away = was.date() - timedelta(days=was.weekday()) > now.date()
        return (
            None if is_weeks_away and words.lower() == "next week" else shifted(old, 7 * _DAY, now)
        )
    words = re.sub(r"(?i)^the (?=morning|afternoon|evening)", "in the ", words)
    when = find_when(words, now)
    if not when or without_when(words, when) or _is_a_stretch(words, when):
        return None
    if when.all_day:
        return shifted(old, when.at.date() - was.date(), now)
    if old.all_day:
        raise Refused(422, "That lasts all day, so I can move it only to a day. Nothing changed.")
    start = when.at
    if when.roughly or when.names_day or clock_in(words):
        day = when.at.date() if when.names_day else was.date()
        start = wall_time(datetime.combine(day, _hour_meant(words, when, was)), now.tzinfo)
    return _timed(start, old.end - old.start, last_hours, None)


def shifted(old: Slot, by: timedelta, now: datetime) -> Slot:
    """Whole days keep the time on the wall, whatever the clocks do in between."""
    if by % _DAY:
        if old.all_day:
            raise Refused(
                422, "That lasts all day, so I can move it only by days. Nothing changed."
            )
        return Slot(old.start + by, old.end + by)
    was = old.start.astimezone(now.tzinfo)
    if old.all_day:
        first, end = old.days(now.tzinfo)
        return _whole_days(first + by, end + by, now)
    return _timed(wall_time(was + by, now.tzinfo), old.end - old.start, [], None)


def checked(slot: Slot, now: datetime) -> Slot:
    is_past = slot.start.astimezone(now.tzinfo).date() < now.date()
    if is_past or not (slot.all_day or slot.start >= now.replace(second=0, microsecond=0)):
        raise Refused(422, f"That has already passed ({slot.worded(now)}), so I changed nothing.")
    if slot.end < slot.start or (slot.all_day and slot.end == slot.start):
        raise Refused(422, "That would end before it starts, so I changed nothing.")
    if slot.end - slot.start > _LONGEST or slot.start - now > _FURTHEST:
        raise Refused(422, "An event may last a year and be ten years off, so I changed nothing.")
    return slot


def _without_length(text: str) -> tuple[str, timedelta | None]:
    found = next(filter(None, (pattern.search(text) for pattern in _LASTS)), None)
    if not found or re.search(r"(?i)\bin (?:\w+ )?$", text[: found.start()]):
        return text, None
    return text[: found.start()] + text[found.end() :], length_of(groups_of(found))


def _timed(
    start: datetime, length: timedelta, last_hours: list[timedelta], last_day: date | None
) -> Slot:
    end = start.astimezone(UTC) + length
    if last_hours or last_day:
        midnight = datetime.combine(last_day or start.date(), time())
        hours = last_hours or [_DAY]
        ends = [
            wall_time(midnight + hour + on, start.tzinfo)
            for on in (_DAY * 0, _DAY)
            for hour in hours
        ]
        end = next((one for one in sorted(ends) if one > start), ends[0])
    return Slot(start.astimezone(UTC), end.astimezone(UTC))


def _whole_days(first: date, end: date, now: datetime) -> Slot:
    bounds = (wall_time(datetime.combine(day, time()), now.tzinfo) for day in (first, end))
    return Slot(next(bounds).astimezone(UTC), next(bounds).astimezone(UTC), all_day=True)


def _is_a_stretch(text: str, when: When) -> bool:
    """As a deadline, "next week" is its last day. For an event it is no day at all."""
    said = " ".join(text[slice(*span)] for span in ((when.start, when.end), when.rest or (0, 0)))
    said = re.sub(r"(?i)\bat \S+|\S+ ?[ap]m\b|\d+:\d+|quarter (?:past|to)", "", said).strip()
    return bool(when.names_day and _STRETCH.search(said) and not _ONE_DAY.search(said))


def _hour_meant(words: str, when: When, was: datetime) -> time:
    """Of the two hours that "8" may be, the nearer to the old one, unless that is in the night."""
    clock = clock_in(words)
    if not (clock and clock.either_half) or _PART.search(words):
        return when.at.time()
    old = timedelta(hours=was.hour, minutes=was.minute)
    both = [clock.since_midnight, clock.since_midnight + _DAY / 2]
    likely = [t for t in both if 7 <= t / _HOUR < 23 or abs(t - old) <= 2 * _HOUR] or both
    return (datetime.min + min(likely, key=lambda t: abs(t - old))).time()  # noqa: DTZ901
