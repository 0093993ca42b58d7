"""The stretch of time that a question is about."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from annie.core.dates import When, find_when, without_when
from annie.core.dates.names import MONTHS
from annie.core.dates.periods import named_period
from annie.core.dates.phrases import COUNT, HOUR_WORD, amount, any_of
from annie.core.dates.saying import coming, dated
from annie.core.dates.walls import midnight, month_start

_DAY, _WEEK, _HOUR = timedelta(days=1), timedelta(weeks=1), timedelta(hours=1)
_LONGEST = timedelta(days=367)
_PARTS = {
    "morning": (0, 12), "first thing": (0, 10), "breakfast": (6, 10), "after lunch": (13, 18),
    "before lunch": (0, 12), "lunch": (12, 14), "afternoon": (12, 18), "after dinner": (20, 24),
    "after school": (15, 24), "after work": (17, 24),
}  # fmt: skip
_EVENING = (17, 24)
_CLOCK = rf"(?:\d\d?(?:[:.]\d\d)?|{HOUR_WORD}|noon|midday)(?: ?[ap]\.?m\.?| o'?clock)?"
_HOURS = re.compile(
    rf"(?:\b(?:between|from) )?(?<![\w:/-])(?P<first>{_CLOCK})"
    rf"(?: and | to | (?:un)?till? | ?[-–] ?)(?P<last>{_CLOCK})(?![\w:/-])"
)
_OPEN_ENDED = re.compile(rf"\b(?P<way>after|from|before|until|till) (?P<clock>{_CLOCK})(?![\w:/-])")
_DAYS = re.compile(
    r"(?:(?:between|from) )?(?P<first>.+?) (?:and|or|to|through|until|till) (?P<last>.+)"
)
_WHICH = r"(?:the )?(?P<rest>rest of )?(?P<which>this |the |next |my |our |)(?:(?:up)?coming )?"


@dataclass(frozen=True)
class Span:
    since: datetime
    until: datetime
    said: str
    """To end a sentence: "tomorrow evening", "on Friday 6 March"."""
    is_moment: bool = False
    """One time was named. The span is the hour that follows it."""

    @property
    def day(self) -> date | None:
        """If it lies within one."""
        first = self.since.date()
        return first if (self.until - timedelta(seconds=1)).date() <= first else None


def span_of(words: str, now: datetime, *, is_past: bool = False) -> Span | None:
    """None unless all of `words` name a time. `now` is in the owner's zone."""
    words = " ".join(words.lower().replace("’", "'").replace(",", " ").split()).strip(" ?!.")
    words = re.sub(r"^(?:for|during|over) (?=\S)|(?<=\w)'s$", "", words)
    words = re.sub(r"\b(?:2|to)nite\b", "tonight", words)
    readers: list[Callable[[str, datetime], Span | None]] = [_gone] * is_past
    readers += [_stretch, _hours, _single, _days, _gone]
    try:
        span = next((span for read in readers if (span := read(words, now))), None)
    except (OverflowError, ValueError):
        return None
    is_sane = span and timedelta() < span.until - span.since <= _LONGEST
    return span if span and is_sane and 1900 <= span.since.year < 2200 else None


def _day_said(at: datetime, now: datetime) -> str:
    said = coming(at, now, ZoneInfo(str(now.tzinfo)), all_day=True)
    return said if said in ("yesterday", "today", "tomorrow") else f"on {dated(at, now)}"


def _stretch(words: str, now: datetime) -> Span | None:
    today, words = midnight(now), re.sub(r"^(?:in|on|at) | ahead$", "", words)
    if re.fullmatch(r"(?:right |just )?now|the moment", words):
        return Span(now, now + _HOUR, "now", is_moment=True)
    if re.fullmatch(r"later(?: on)?(?: today)?|(?:the )?rest of (?:the day|my day|today)", words):
        return Span(now, today + _DAY, "for the rest of today")
    if found := re.fullmatch(rf"the (?:next|coming) ({COUNT}|few) (hour|day|week|month)s?", words):
        unit = {"hour": _HOUR, "day": _DAY, "week": _WEEK, "month": 31 * _DAY}[found[2]]
        until = (now if unit == _HOUR else today + _DAY) + amount(found[1]) * unit
        return Span(now, until, f"in {words}")
    month = rf"(?:(next|this) )?({any_of(MONTHS)})(?: (\d{{4}}))?"
    if found := re.fullmatch(month, words):
        ahead = MONTHS.index(found[2]) + 1 - now.month
        on = ahead + 12 * (int(found[3]) - now.year) if found[3] else ahead % 12
        on = on or 12 * (found[1] == "next")
        first = month_start(now, on)
        return Span(first if on else today, month_start(now, on + 1), f"in {first:%B %Y}")
    found = re.fullmatch(rf"{_WHICH}(?P<unit>weekend|week|month)(?P<later> after next)?", words)
    return _calendar_unit(found, now) if found else None


def _calendar_unit(found: re.Match[str], now: datetime) -> Span:
    unit, today = found["unit"], midnight(now)
    on = 2 if found["later"] else int(found["which"] == "next ")
    said = (f"this {unit}", f"next {unit}", f"the {unit} after next")[on]
    if unit == "month":
        return Span(max(month_start(now, on), today), month_start(now, on + 1), said)
    monday = today - now.weekday() * _DAY + on * _WEEK
    if unit == "weekend":
        return Span(max(monday + 5 * _DAY, today), monday + _WEEK, said)
    if not on and not found["rest"] and (found["which"] != "this " or now.weekday() >= 5):
        return Span(today, today + _WEEK + _DAY, "in the week ahead")
    return Span(max(monday, today), monday + _WEEK, said)


def _whole(words: str, now: datetime) -> When | None:
    for lead in ("", "on ", "at "):
        when = find_when(lead + words, now)
        if when and not without_when(lead + words, when):
            return when
    return None


def _single(words: str, now: datetime) -> Span | None:
    words = re.sub(r"\bfor (?=lunch|dinner|breakfast)", "at ", words)
    if re.match(r"(?:by|before|until|till) (?!lunch)", words) or not (when := _whole(words, now)):
        return None
    start, day = midnight(when.at), _day_said(when.at, now)
    if when.all_day:
        is_a_stretch = re.search(r"\b(?:week|weekend|month|quarter|year|mid|early|late)\b", words)
        is_one_day = not is_a_stretch or re.search(r"day|morrow|\d|^in a", words)
        return Span(start, start + _DAY, day) if is_one_day else None
    if not when.roughly:
        return Span(when.at, when.at + _HOUR, f"{day} at {when.at:%H:%M}", is_moment=True)
    part = next((part for part in _PARTS if part in words), "evening")
    first, last = _PARTS.get(part, _EVENING)
    if part in ("morning", "afternoon", "evening"):
        said = f"this {part}" if day == "today" else f"{day} in the {part}"
    else:
        said = f"{day} {'at ' * (' ' not in part)}{part}"
    said = said.replace("tomorrow in the", "tomorrow")
    return Span(start + first * _HOUR, start + last * _HOUR, said)


def _hours(words: str, now: datetime) -> Span | None:
    """Of "Friday from 2 to 4", or "after 3 tomorrow"."""
    if not (found := _HOURS.search(words) or _OPEN_ENDED.search(words)):
        return None
    rest = f"{words[: found.start()]} {words[found.end() :]}".strip() or "today"
    named = found.groupdict()

    def at(clock: str) -> datetime | None:
        when = _whole(f"{rest} at {clock}", now)
        return when.at if when and not when.all_day else None

    if not (edge := at(named.get("first") or named["clock"])):
        return None
    day, start = _day_said(edge, now), midnight(edge)
    if named.get("way") in ("after", "from"):
        return Span(edge, start + _DAY, f"{day} after {edge:%H:%M}")
    if named.get("way"):
        return Span(start, edge, f"{day} before {edge:%H:%M}")
    if not (end := at(named["last"])):
        return None
    length = (end - edge) % (12 * _HOUR) or 12 * _HOUR
    if re.search("[ap]\\.?m", named["last"]) and not re.search("[ap]\\.?m", named["first"]):
        edge = end - length
    elif end > edge and re.search("[ap]\\.?m|^(?:1[3-9]|2)\\d?:", named["last"]):
        length = end - edge
    return Span(edge, edge + length, f"{day} from {edge:%H:%M} to {edge + length:%H:%M}")


def _days(words: str, now: datetime) -> Span | None:
    found = _DAYS.fullmatch(re.sub(r"^(?=(?:until|till|through) )", "today ", words))
    first = found and _single(found["first"], now)
    if not (found and first):
        return None
    last = _single(found["last"], now)
    if last and last.since < first.since:
        last = _single(found["last"], first.since)
    if not last:
        return None
    ends = (_day_said(one.since, now).removeprefix("on ") for one in (first, last))
    return Span(first.since, last.until, f"from {' to '.join(ends)}")


def _gone(words: str, now: datetime) -> Span | None:
    period = named_period(words, now)
    if not period or words[: period.words[0]].strip() not in ("", "on", "in", "the", "on the"):
        return None
    if words[period.words[1] :]:
        return None
    is_a_day = period.until - period.since == _DAY
    return Span(period.since, period.until, _day_said(period.since, now) if is_a_day else words)
