"""The stretch of the past that a question names, such as "on Tuesday" or "last spring"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.core.dates.names import MONTHS, WEEKDAYS
from annie.core.dates.phrases import HOUR_WORD, amount
from annie.core.dates.walls import midnight, month_start
from annie.core.dates.zones import is_southern

_Span = tuple[datetime, datetime]

_DAY = timedelta(days=1)
_UNIT_DAYS = {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 30.4, "year": 365}
_HOURS = {"morning": (4, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (18, 28)}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_MAKES_IT_A_TOPIC = frozenset(("next", "coming", "every", "until", "till", "by"))
_BETWEEN = re.compile(r"\b(?:between|from) (?P<first>.{3,30}?) (?:and|to) (?P<last>.{3,30})", re.I)

_MONTH = rf"(?P<month>{'|'.join(MONTHS)}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DATE = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_PART = rf"(?P<part>{'|'.join(_HOURS)})"
_SEASON = rf"(?P<season>{'|'.join(_SEASONS)})"
_COUNT = rf"\d{{1,3}}|an?|{HOUR_WORD}|couple of|few"
_AMOUNT = rf"(?:a )?(?P<count>{_COUNT}) (?P<unit>{'|'.join(_UNIT_DAYS)})s?"


@dataclass(frozen=True)
class NamedPeriod:
    since: datetime
    until: datetime
    words: tuple[int, int]
    """Where in the question it is named."""


def named_period(text: str, now: datetime) -> NamedPeriod | None:
    """`now` is in the owner's zone. A time still to come is a topic: nothing was said then."""
    if (ends := _BETWEEN.search(text)) and (last := _first_named(f"in {ends['last']}", now)):
        # The first end is read from the last, which often has the year for both.
        first = _first_named(f"in {ends['first']}", last.since)
        if first and first.since <= last.since:
            words = ends.start(), ends.start("last") + last.words[1] - len("in ")
            return NamedPeriod(first.since, last.until, words)
    return _first_named(text, now)


def _first_named(text: str, now: datetime) -> NamedPeriod | None:
    for pattern, read in _READERS:
        for found in pattern.finditer(text):
            lead = text[: found.start()].lower().split()[-1:]
            if _MAKES_IT_A_TOPIC.intersection(lead):
                continue
            try:
                since, until = read({k: v.lower() for k, v in found.groupdict("").items()}, now)
            except (ValueError, OverflowError):
                continue  # 30 February.
            if since <= now:
                is_open = "since" in (*lead, *found[0].lower().split())
                return NamedPeriod(since, now if is_open else until, found.span())
    return None


def _part_of(day: datetime, part: str) -> _Span:
    first, last = _HOURS.get(part, (0, 24))
    return day + timedelta(hours=first), day + timedelta(hours=last)


def _months(now: datetime, year: int, month: int, count: int = 1) -> _Span:
    first = datetime(year, 1, 1, tzinfo=now.tzinfo)
    return month_start(first, month - 1), month_start(first, month - 1 + count)


def _date(named: dict[str, str], now: datetime) -> _Span:
    month = named["month"]
    number = int(month) if month.isdigit() else [m[:3] for m in MONTHS].index(month[:3]) + 1
    day = int(named.get("day") or 1)
    not_yet = (number, day) > (now.month, now.day)
    is_this_one = named.get("which") == "last" and number == now.month
    year = int(named.get("year") or now.year - (not_yet or is_this_one))
    if not named.get("day"):
        return _months(now, year, number)
    return _part_of(datetime(year, number, day, tzinfo=now.tzinfo), "")


def _day_of_month(named: dict[str, str], now: datetime) -> _Span:
    month, _ = _months(now, now.year, now.month - (int(named["day"]) > now.day))
    return _part_of(month.replace(day=int(named["day"])), "")


def _year(named: dict[str, str], now: datetime) -> _Span:
    return _months(now, int(named["year"]), 1, 12)


def _near_day(named: dict[str, str], now: datetime) -> _Span:
    word, part = named["word"], named.get("part", "")
    back = 2 if "before" in word else int(word in ("yesterday", "last"))
    return _part_of(midnight(now) - back * _DAY, "night" if word == "tonight" else part)


def _weekday(named: dict[str, str], now: datetime) -> _Span:
    back = (now.weekday() - WEEKDAYS.index(named["weekday"])) % 7
    if named["which"] == "last":
        back = back or 7
    return _part_of(midnight(now) - back * _DAY, named["part"])


def _calendar(named: dict[str, str], now: datetime) -> _Span:
    back = int(named["which"] == "last")
    monday = midnight(now) - (now.weekday() + 7 * back) * _DAY
    if named["unit"] == "year":
        return _months(now, now.year - back, 1, 12)
    if named["unit"] == "month":
        return _months(now, now.year, now.month - back)
    if named["unit"] == "week":
        return monday, monday + 7 * _DAY
    if named["which"].endswith("the") and now.weekday() < 5:
        monday -= 7 * _DAY
    return monday + 5 * _DAY, monday + 7 * _DAY


def _amount(named: dict[str, str], now: datetime) -> _Span:
    unit = _UNIT_DAYS[named["unit"]] * _DAY
    count = amount(named["count"] or "1")
    then = now - count * unit
    if "ago" not in named:
        return then, now
    if named["unit"] == "day" and named["count"] != "few":
        return _part_of(midnight(then), "")
    leeway = unit * max(0.5, count / 2 if unit <= _DAY else 0)
    return then - leeway, then + leeway


def _season(named: dict[str, str], now: datetime) -> _Span:
    month = (_SEASONS[named["season"]] - 1 + 6 * is_southern(str(now.tzinfo))) % 12 + 1
    if named.get("year"):
        return _months(now, int(named["year"]), month, 3)
    spans = (_months(now, now.year - back, month, 3) for back in range(3))
    return next(span for span in spans if span[named["which"] == "last"] <= now)


_READERS: list[tuple[re.Pattern[str], Callable[[dict[str, str], datetime], _Span]]] = [
    (re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE | re.ASCII), read)
    for pattern, read in (
        (rf"{_YEAR}-(?P<month>\d\d)-(?P<day>\d\d)", _date),
        (rf"{_DATE} (?:of )?{_MONTH}(?:,? ?{_YEAR})?", _date),
        (rf"{_MONTH} (?:the )?{_DATE}(?:,? ?{_YEAR})?", _date),
        (rf"{_MONTH},? (?:of )?{_YEAR}", _date),
        (rf"(?P<word>(?:day before )?yesterday|today|tonight)(?: {_PART})?", _near_day),
        (rf"(?:(?P<which>last|this) )?(?P<weekday>{'|'.join(WEEKDAYS)})(?: {_PART})?", _weekday),
        (rf"(?P<word>this|last) {_PART}", _near_day),
        (rf"{_AMOUNT} (?P<ago>ago)", _amount),
        (rf"(?:last|past) {_AMOUNT}", _amount),
        (r"(?:past|the last) (?P<count>)(?P<unit>hour|day|week|month|year)(?! of)", _amount),
        (r"(?P<which>this|last) (?P<unit>weekend|week|month|year)(?! of)", _calendar),
        (r"(?P<which>(?:at|on|over) the) (?P<unit>weekend)", _calendar),
        (rf"{_SEASON},? (?:of )?{_YEAR}", _season),
        (rf"(?P<which>last|this|(?:in|during|over)(?: the)?) {_SEASON}", _season),
        (rf"(?P<which>in|during|last|this|of|early|late|mid|since) {_MONTH}(?!')", _date),
        (rf"(?:in|during|of|since) {_YEAR}", _year),
        (r"(?<=on )the (?P<day>\d\d?)(?:st|nd|rd|th)(?=\W*$)", _day_of_month),
    )
]
