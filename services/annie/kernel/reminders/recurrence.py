"""Repeating times: "every Monday at 8". They keep wall time and a zone, across clock changes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr

from annie.core.dates import When, wall_time
from annie.core.dates.names import WEEKDAYS
from annie.core.dates.phrases import CARDINAL, number
from annie.core.wire.fields import Wire

USUAL_TIME = time(9)

_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
_UNITS = {"minute": "MINUTELY", "hour": "HOURLY", "day": "DAILY", "week": "WEEKLY"}
_UNITS |= {"month": "MONTHLY", "year": "YEARLY"}
_ADVERBS = {
    "hourly": "hour",
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
}
_DAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
_EVERY = r"(?:every|each)"
_COUNT = rf"(?P<count>other|[1-9]\d{{0,2}}|{CARDINAL})"
_MORE_DAYS = rf"(?:(?:(?:,| and|, and| &) {_DAY}s?)+|(?: to | through |-){_DAY})?"

_Named = dict[str, str]


class Recurrence(Wire):
    rule: str
    """An RFC 5545 RRULE."""
    start: datetime
    """Wall time, with no offset."""
    zone: str
    words: str

    def after(self, moment: datetime) -> datetime:
        zone = ZoneInfo(self.zone)
        if short := re.fullmatch(r"FREQ=(MINUTELY|HOURLY);INTERVAL=(\d+)", self.rule):
            # These count elapsed time, so that a clock change neither skips nor repeats one.
            step = timedelta(minutes=int(short[2]) * (60 if short[1] == "HOURLY" else 1))
            first = wall_time(self.start, zone).astimezone(UTC)
            return first + step * max((moment.astimezone(UTC) - first) // step + 1, 0)
        a_day_before = moment.astimezone(zone).replace(tzinfo=None) - timedelta(days=1)
        walls = rrulestr(self.rule, dtstart=self.start).xafter(a_day_before)
        times = (wall_time(wall, zone).astimezone(UTC) for wall in walls)
        return next(at for at in times if at > moment)


@dataclass(frozen=True)
class Repeat:
    """How often, as it was said. It has no time of day yet."""

    rule: str
    words: str
    part: str
    """Such as "in the evening", which puts "at 7" at 19:00."""
    span: tuple[int, int]

    @property
    def counts_time(self) -> bool:
        return self.rule.startswith(("FREQ=MINUTELY", "FREQ=HOURLY"))


def find_repeat(text: str) -> Repeat | None:
    for pattern, read in _READERS:
        if found := pattern.search(text):
            named = {key: value.lower() for key, value in found.groupdict("").items()}
            part = f"in the {named['part']}" if named.get("part") else ""
            return Repeat(*read(named), part.replace("in the night", "at night"), found.span())
    return None


def recurrence_of(repeat: Repeat, when: When | None, now: datetime) -> Recurrence:
    """`when` gives the time of day, and perhaps the first day. `now` is in the owner's zone."""
    rule, words = repeat.rule, repeat.words
    wall = now.replace(tzinfo=None, second=0, microsecond=0)
    if repeat.counts_time:
        return Recurrence(rule=rule, start=wall, zone=str(now.tzinfo), words=words)
    day = when.at.date() if when and when.names_day else now.date()
    clock = USUAL_TIME if when is None or when.all_day else when.at.time()
    start = datetime.combine(day, clock)
    if "BY" not in rule:
        rule, words = _anchored(rule, words, start)
    if "INTERVAL=1;" not in f"{rule};":  # "Every other Friday" counts from the next one.
        weekly = rrulestr(re.sub(r"INTERVAL=\d+", "INTERVAL=1", rule), dtstart=start)
        start = weekly.after(wall) or start
    words = f"{words} at {clock:%H:%M}"
    return Recurrence(rule=rule, start=start, zone=str(now.tzinfo), words=words)


def _anchored(rule: str, words: str, start: datetime) -> tuple[str, str]:
    """A month that has no 31st takes its last day."""
    days = ",".join(map(str, range(min(start.day, 28), start.day + 1)))
    if "WEEKLY" in rule:
        return rule, f"{words} on {start:%A}"
    if "MONTHLY" in rule:
        return f"{rule};BYMONTHDAY={days};BYSETPOS=-1", f"{words} on day {start.day}"
    if "YEARLY" in rule:
        dated = f"{rule};BYMONTH={start.month};BYMONTHDAY={days};BYSETPOS=-1"
        return dated, f"{words} on {start.day} {start:%B}"
    return rule, words


def _interval(named: _Named) -> int:
    count = named.get("count")
    return 2 if count == "other" else number(count) if count else 1


def _units(named: _Named) -> tuple[str, str]:
    unit, interval = _ADVERBS.get(named["unit"], named["unit"] or "day"), _interval(named)
    if unit == "fortnight":
        unit, interval = "week", 2
    elif unit.startswith("half"):
        unit, interval = "minute", 30
    words = f"every {unit}" if interval == 1 else f"every {interval} {unit}s"
    return f"FREQ={_UNITS[unit]};INTERVAL={interval}", words


def _weekdays(named: _Named) -> tuple[str, str]:
    said, interval = named["days"], _interval(named)
    places = [place for word in re.findall(r"\w+", said) if (place := _place_of(word)) >= 0]
    if places and re.search(r" to | through |-", said):
        places = [(places[0] + on) % 7 for on in range((places[1] - places[0]) % 7 + 1)]
    days = [day for place, day in enumerate(WEEKDAYS) if place in places]
    words = " and ".join(day.title() for day in days)
    if not days or days == [*WEEKDAYS[:5]]:
        days, words = (
            ([*WEEKDAYS[5:]], "Saturday and Sunday")
            if "end" in said
            else ([*WEEKDAYS[:5]], "weekday")
        )
    codes = ",".join(day[:2].upper() for day in days)
    every = {1: "every", 2: "every other"}.get(interval, f"every {interval} weeks on")
    return f"FREQ=WEEKLY;INTERVAL={interval};BYDAY={codes}", f"{every} {words}"


def _place_of(word: str) -> int:
    return next((place for place, day in enumerate(WEEKDAYS) if day[:3] == word[:3]), -1)


def _of_the_month(named: _Named) -> tuple[str, str]:
    place, weekday = _PLACES[named["place"]], _place_of(named["day"])
    day = WEEKDAYS[weekday] if weekday >= 0 else "day"
    which = f"BYMONTHDAY={place}" if weekday < 0 else f"BYDAY={place}{day[:2].upper()}"
    words = f"on the {named['place']} {day.title() if weekday >= 0 else day} of every month"
    return f"FREQ=MONTHLY;INTERVAL=1;{which}", words


_PART = r"(?: (?P<part>morning|afternoon|evening|night)s?)?"
_READERS: list[tuple[re.Pattern[str], Callable[[_Named], tuple[str, str]]]] = [
    (re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE | re.ASCII), read)
    for pattern, read in (
        (
            rf"(?:(?:on )?the |(?P<every>every ))?(?P<place>{'|'.join(_PLACES)})"
            rf"(?: (?P<day>{_DAY}|day))? of (?(every)(?:the|{_EVERY})|{_EVERY}) month",
            _of_the_month,
        ),
        (
            rf"{_EVERY} (?:{_COUNT} )?(?:weeks? on )?"
            rf"(?P<days>{_DAY}s?{_MORE_DAYS}|week ?day|work(?:ing)? ?day|weekend){_PART}",
            _weekdays,
        ),
        (rf"(?:on |at )?(?P<days>{_DAY}(?<=day)s{_MORE_DAYS}|weekdays|weekends){_PART}", _weekdays),
        (
            rf"(?:of )?(?:{_EVERY} (?:{_COUNT} )?|once a |every(?=day))"
            rf"(?P<unit>{'|'.join(_UNITS)}|fortnight|half(?: an)? hour)s?",
            _units,
        ),
        (rf"{_EVERY} (?:{_COUNT} )?(?P<unit>)(?P<part>morning|afternoon|evening|night)", _units),
        # "The weekly report" is not a schedule.
        (rf"(?P<unit>{'|'.join(_ADVERBS)})(?= (?:at|on|to)\b|\W*$)", _units),
    )
]
