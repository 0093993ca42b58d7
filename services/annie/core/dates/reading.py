"""Putting the day and the time that a text names together, into an instant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from annie.core.dates.days import Day, days_in
from annie.core.dates.times import Clock, Part, TimeOfDay, parts_in, times_in
from annie.core.dates.walls import wall_time
from annie.core.dates.zones import writes_month_first

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
_END_OF_DAY = _DAY - timedelta(seconds=1)
_JOINS = re.compile(
    r"T|[\s,]{0,3}(?:(?:at|on|by|of|around|about|before|from|early|late)\s){0,2}", re.I
)
_LEADS = re.compile(
    r"\b(?:(?:at|on|by|before|until|till|for|around|about|sometime|later|no later than)\s){1,3}$",
    re.IGNORECASE,
)
_ISO_T = re.compile(r"(?<=\d{4}-\d\d-\d\d)T(?=\d\d:\d\d)")
_ISO_OFFSET = re.compile(r"\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)")
_SENTENCE_END = re.compile(r"[.!?]\s|\n")
_MORNING = re.compile(r"\b(?:wake|alarm|get up|breakfast)\b", re.IGNORECASE)
_EVENING = re.compile(r"\b(?:dinner|supper|drinks|bed)\b", re.IGNORECASE)

_Meaning = Day | TimeOfDay | datetime
_Span = tuple[int, int]


@dataclass(frozen=True)
class When:
    at: datetime
    """In the zone that it was said in. It is past only if the words insist ("today at 9am")."""
    all_day: bool
    """No time was named; `at` is 23:59:59 of the day, or of the last day of a stretch."""
    start: int
    end: int
    """Where it is in the text, with the "by" or "on" that leads it."""
    names_day: bool = True
    """False for a time alone ("at 7", "in two minutes"), which is its next occurrence."""
    roughly: bool = False
    """Only a part of the day was named ("tonight"); `at` is a usual hour for it."""
    rest: _Span | None = None
    """Where its other half is, if the day and the time were said apart."""


@dataclass(frozen=True)
class _Said:
    start: int
    end: int
    day: Day | None = None
    clock: Clock | None = None
    part: Part | None = None
    exact: timedelta | datetime | None = None

    def joined(self, other: "_Said") -> "_Said | None":
        pairs = (self.day, other.day), (self.clock, other.clock), (self.part, other.part)
        if self.exact is not None or other.exact is not None or any(a and b for a, b in pairs):
            return None
        day, clock, part = self.day or other.day, self.clock or other.clock, self.part or other.part
        return _Said(self.start, other.end, day, clock, part)


def find_whens(text: str, said_at: datetime) -> list[When]:
    """All that `text` names, in its order. `said_at` is in the owner's zone."""
    hint = _hint(text)
    whens = (_resolve(said, text, said_at, hint) for said in _phrases(text, said_at))
    return [when for when in whens if when]


def find_when(text: str, said_at: datetime) -> When | None:
    """The first, completed by the next if need be: "tomorrow, call Dad at five"."""
    hint, phrases = _hint(text), _phrases(text, said_at)
    for first, second in zip(phrases, [*phrases[1:], None], strict=False):
        is_near = second and not _SENTENCE_END.search(text, first.end, second.start)
        if second and is_near and (both := first.joined(second)):
            when = _resolve(replace(both, end=first.end), text, said_at, hint)
            return when and replace(when, rest=(_with_lead(text, second.start), second.end))
        if when := _resolve(first, text, said_at, hint):
            return when
    return None


def without_when(text: str, when: When) -> str:
    """What is left to say: "call Dad" of "tomorrow, call Dad at five"."""
    gap_start, gap_end = when.rest or (when.end, when.end)
    pieces = text[: when.start], text[when.end : gap_start], text[gap_end:]
    left = " ".join(filter(None, (piece.strip(" ,\t\n") for piece in pieces)))
    return re.sub(r" (?=[.!?]+$)", "", left)


def _phrases(text: str, said_at: datetime) -> list[_Said]:
    phrases: list[_Said] = []
    bare_parts = {start: (end, part) for start, end, part in parts_in(text)}
    for start, end, meaning in _longest(text, said_at):
        said = _Said(
            start,
            end,
            day=meaning if isinstance(meaning, Day) else None,
            clock=meaning if isinstance(meaning, Clock) else None,
            part=meaning if isinstance(meaning, Part) else None,
            exact=meaning if isinstance(meaning, timedelta | datetime) else None,
        )
        if said.day and end + 1 in bare_parts:
            said = replace(said, end=bare_parts[end + 1][0], part=bare_parts[end + 1][1])
        is_next = phrases and _JOINS.fullmatch(text, phrases[-1].end, start)
        if is_next and phrases[-1].part and not phrases[-1].day and said.day:
            said = replace(said, part=None)  # "First thing tomorrow morning".
        if is_next and (both := phrases[-1].joined(said)):
            phrases[-1] = both
        else:
            phrases.append(said)
    return phrases


def _longest(text: str, said_at: datetime) -> Iterator[tuple[int, int, _Meaning]]:
    """Where readings overlap, the longest wins."""
    spaced = _ISO_T.sub(" ", text)
    readings: list[tuple[int, int, _Meaning | None]] = [
        *days_in(spaced, said_at.date(), writes_month_first(str(said_at.tzinfo))),
        *times_in(spaced),
        *((*found.span(), _instant(found[0])) for found in _ISO_OFFSET.finditer(text)),
    ]
    taken, kept = bytearray(len(text)), []
    for start, end, meaning in sorted(readings, key=lambda reading: reading[0] - reading[1]):
        if not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            if meaning is not None:
                kept.append((start, end, meaning))
    return iter(sorted(kept, key=lambda reading: reading[0]))


def _instant(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _hint(text: str) -> Part | None:
    """The half of the day that the matter suggests, for an hour that could be in either."""
    if _MORNING.search(text):
        return Part(7, 3, 12)
    return Part(19, 12, 24) if _EVENING.search(text) else None


def _with_lead(text: str, start: int) -> int:
    lead = _LEADS.search(text, max(0, start - 40), start)
    return lead.start() if lead else start


def _resolve(said: _Said, text: str, now: datetime, hint: Part | None) -> When | None:
    try:
        at = _moment(said, now, hint)
    except (OverflowError, ValueError):
        return None
    return When(
        at,
        all_day=not (said.clock or said.part) and said.exact is None,
        start=_with_lead(text, said.start),
        end=said.end,
        names_day=bool(said.day or (said.part and said.part.today))
        or isinstance(said.exact, datetime),
        roughly=bool(said.part and not said.clock),
    )


def _moment(said: _Said, now: datetime, hint: Part | None) -> datetime:
    if isinstance(said.exact, datetime):
        return said.exact.astimezone(now.tzinfo)
    if said.exact is not None:
        return (now.astimezone(UTC) + said.exact).astimezone(now.tzinfo)
    today = now.date()
    if said.day:
        is_timed = said.day.or_today and said.clock
        days = [today, said.day.date] if is_timed else [said.day.date]
    else:
        days = [today] if said.part and said.part.today else [today, today + _DAY]
    moments = [
        wall_time(datetime.combine(day, time()) + hour, now.tzinfo)
        for day in days
        for hour in _hours(said, day, now, hint)
    ]
    return next((at for at in moments if at.timestamp() > now.timestamp()), moments[-1])


def _hours(said: _Said, day: date, now: datetime, hint: Part | None) -> list[timedelta]:
    """The times since midnight that may be meant on `day`, likeliest first."""
    clock, part = said.clock, said.part
    if not clock:
        if not part:
            return [_END_OF_DAY]
        # Late in the evening, "tonight" still has until the end of it.
        is_under_way = day == now.date() and (said.day or part.today or part.first >= 11)
        return [part.usual * _HOUR, *[min(part.last * _HOUR, _END_OF_DAY)] * bool(is_under_way)]
    early = clock.since_midnight
    if not clock.either_half:
        return [early + _DAY * bool(part and part.last > 24 and early < 5 * _HOUR)]
    both = [early, early + _DAY / 2]
    if (within := part or hint) and (
        inside := [t for t in (*both, early + _DAY) if within.first <= t / _HOUR < within.last]
    ):
        return inside[:1]
    if day == now.date():
        return both if early >= 6 * _HOUR or now.hour < 4 else both[1:]
    return both[:1] if early >= (7 if said.day else 6) * _HOUR else both[1:]
