"""The time of day that some words name, or how long from now."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from annie.core.dates.lengths import length_of, length_pattern
from annie.core.dates.phrases import (
    CARDINAL,
    DIGIT,
    HOUR_WORD,
    MINUTE_WORD,
    WITHIN,
    Named,
    number,
    phrase,
    scan,
)

_HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Clock:
    since_midnight: timedelta
    either_half: bool
    """Nothing said whether it is before or after noon; it is given as if before."""


@dataclass(frozen=True)
class Part:
    """A part of the day, in hours since midnight."""

    usual: float
    first: float
    last: float
    today: bool = False


TimeOfDay = Clock | Part | timedelta

_PARTS = {
    "first thing": (8, 4, 10), "breakfast": (8, 4, 10), "morning": (9, 0, 12),
    "after lunch": (14, 12, 17), "lunch": (12.5, 11, 15), "afternoon": (15, 12, 20),
    "after school": (16, 14, 19), "after work": (18, 15, 22), "after dinner": (20, 18, 24),
    "dinner": (18.5, 16, 22), "evening": (19, 16, 24), "bed": (22, 19, 24), "night": (20, 17, 29),
    "nite": (20, 17, 29),
}  # fmt: skip

_HOURS = rf"(?P<hour>\d\d?|{HOUR_WORD})"
_HALF = r"(?: ?(?P<half>[ap])(?:\.m\.|\.? ?m))"
_AT = r"(?:at|by|around|before|until|till|@)(?: (?:about|around))?"
_SPOKEN_MINUTES = rf"(?P<minute>{MINUTE_WORD}|oh?[ -]{DIGIT})"
# A number that counts something is no time: "by two points", "at 12 Elm Street".
_COUNTS_NOTHING = (
    r"(?![.,:/-]?\d| ?[%°]|-\w| (?:of|point|percent|per|hundred|thousand|million|grand|quid|k"
    r"|another|time|stage|end|place|people|feet|minute|hour|day|week|month|year|and a half"
    r"|(?!(?:this|as|is|was|unless|plus|thanks|yes|perhaps|its|tues|thurs)\b)[a-z]+[^\Ws]s"
    r"|\w+ (?:street|road|avenue|lane))\b)"
)


def times_in(text: str) -> Iterator[tuple[int, int, TimeOfDay | None]]:
    return scan(text, _READERS)


def _clock(named: Named) -> Clock:
    hour, minute = number(named["hour"]), number(named.get("minute", ""))
    if hour > 24 or minute > 59:
        raise ValueError("no such time")
    half = named.get("half") or {"noon": "p", "midday": "p"}.get(named["hour"], "")
    is_plain = not half and 1 <= hour <= 12 and not named["hour"].startswith("0")
    if named["hour"] == "midnight":
        hour = 24
    elif is_plain or (half and hour <= 12):
        hour = hour % 12 + 12 * (half == "p")
    time = timedelta(hours=hour, minutes=minute)
    if named.get("way") in ("to", "till", "of", "before"):
        time -= 2 * timedelta(minutes=minute)
        time %= (12 if is_plain else 24) * _HOUR
    return Clock(time, is_plain)


def _part(named: Named) -> Part:
    said = named["part"]
    hours = next(hours for name, hours in _PARTS.items() if name in said)
    return Part(*hours, today=said.startswith(("this", "to")))


_WAIT = length_pattern("(?: more)? ?", r"(?:hour|hr|minute|min|second|sec)s?|(?<=\d)[hms]")
_READERS: list[tuple[re.Pattern[str], Callable[[Named], TimeOfDay]]] = [
    (phrase(pattern), read)
    for pattern, read in (
        (rf"(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?{_HALF}?", _clock),
        (rf"{_HOURS}(?:[ .-]?(?P<minute>\d\d|{MINUTE_WORD}|oh? {DIGIT}))??{_HALF}", _clock),
        (rf"{_AT} (?P<hour>\d\d?)[. h](?P<minute>[0-5]\d){_HALF}?{_COUNTS_NOTHING}", _clock),
        (rf"(?P<hour>{HOUR_WORD})[ -]{_SPOKEN_MINUTES}\b{_COUNTS_NOTHING}", _clock),
        (rf"(?P<hour>\d\d?|{HOUR_WORD}|noon)[ -]?ish", _clock),
        (rf"{_HOURS} ?o'? ?clock{_HALF}?", _clock),
        (rf"{_AT} {_HOURS}\b{_COUNTS_NOTHING}", _clock),
        (rf"{_HOURS}(?= (?:in the (?:morning|afternoon|evening)|at night|tonight))", _clock),
        (
            r"(?:a )?(?P<minute>half|quarter|five|ten|fifteen|twenty(?:[ -]five)?|[12]?[05]"
            rf"|(?:\d\d?|{CARDINAL})(?= min))(?: min(?:ute)?s?)?[ -]"
            # "Five to ten" is a range, unless "at" or "by" leads it.
            r"(?P<way>past|after|(?<=quarter\s)(?:to|till|of)|(?<=minutes\s)to)[ -]"
            rf"(?P<hour>\d\d?|{HOUR_WORD}|noon|midnight)(?: o'?clock)?{_HALF}?\b{_COUNTS_NOTHING}",
            _clock,
        ),
        (
            rf"{_AT} (?P<minute>five|ten|twenty(?:[ -]five)?) (?P<way>to) {_HOURS}{_HALF}?",
            _clock,
        ),
        (rf"(?P<minute>half) (?P<hour>{HOUR_WORD})\b{_COUNTS_NOTHING}", _clock),
        (r"(?:(?:12|twelve) )?(?P<hour>noon|midday|midnight)", _clock),
        (r"(?P<part>toni(?:ght|te)|this (?:morning|afternoon|evening|lunchtime))", _part),
        (r"(?P<part>(?<!the\s)first thing(?: in the morning)?)", _part),
        (r"(?P<part>(?:in the|by(?: the)?) (?:morning|afternoon|evening)|at night)", _part),
        (r"(?P<part>(?:at|by|before|after) (?:lunch|dinner|breakfast)(?: ?time)?)", _part),
        (r"(?P<part>after (?:work|school)|before bed|at bedtime|lunchtime)", _part),
        (rf"{WITHIN} {_WAIT}(?:'?s?'? time)?", length_of),
        (rf"(?:in )?{_WAIT} (?:from now|later)", length_of),
    )
]  # fmt: skip

_BESIDE_A_DAY = phrase(r"(?:early |late )?(?P<part>morning|afternoon|evening|night)")


def parts_in(text: str) -> Iterator[tuple[int, int, Part | None]]:
    """Bare words such as "morning", which name a time only after a day."""
    return scan(text, [(_BESIDE_A_DAY, _part)])
