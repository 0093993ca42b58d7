"""The date and time before a WhatsApp message, which each phone writes in its locale's way."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import get_args

import jdatetime

from annie.core.wire.imports import DateOrder
from annie.importers.day_periods import hour_in, letters
from annie.importers.passages import tidy
from annie.importers.reading import Hints, Unreadable

_DATE = r"(?P<date>(?P<a>\d{1,4})(?P<mark>[./-]) ?(?P<b>\d{1,2})(?:[./-] ?| )(?P<c>\d{1,4}))"
_TIME = (
    r"(?P<before>[^\d\[\]]{0,24}?)(?P<hour>\d{1,2})(?:[:.]| h )(?P<minute>\d\d)"
    r"(?:(?:[:.]| min )(?P<second>\d\d))?(?P<after>[^\d\[\]]{0,24}?)"
)
_STAMPS = [
    re.compile(rf"\[{_DATE}(?!\d){_TIME}\] ?"),  # iOS
    re.compile(rf"{_DATE}(?!\d){_TIME} [-–—](?: |$)"),  # Android
    re.compile(rf"\[{_TIME},? {_DATE}\.?\] ?"),  # Copied from a desktop, and Vietnamese
    re.compile(rf"(?=\D{{0,4}}\d){_TIME},? {_DATE} [-–—](?: |$)"),
]
_FIRST_YEAR = 2009
_BUDDHIST_ERA = 543
_PERSIAN_YEARS = range(1387, 1430)

Numbers = tuple[str, str, str]
Style = tuple[int, str, bool, bool]
Look = tuple[Style, bool]


@dataclass(frozen=True)
class Stamp:
    line: int
    written: str
    numbers: Numbers
    style: Style
    """Stamps of one style come from one phone, and so have one order."""
    has_comma: bool
    clock: tuple[int, int, int]
    unknown_word: str
    rest: str

    @property
    def look(self) -> Look:
        return self.style, self.has_comma

    def moment(self, order: DateOrder) -> datetime | None:
        """On the phone's clock; None if there is no such day or time."""
        day = _day(self.numbers, order)
        try:
            return datetime.combine(day, time(*self.clock)) if day else None
        except ValueError:
            return None


@dataclass(frozen=True)
class Orders:
    by_style: dict[Style, DateOrder]
    may_be_year_first: bool


def stamp_of(line: str, number: int) -> Stamp | None:
    line = tidy(line)
    for layout, pattern in enumerate(_STAMPS):
        if found := pattern.match(line):
            hour, unknown_word = _hour(int(found["hour"]), found["before"], found["after"])
            return Stamp(
                line=number,
                written=found["date"],
                numbers=(found["a"], found["b"], found["c"]),
                style=(layout, found["mark"], len(found["a"]) > 2, len(found["c"]) > 2),
                has_comma="," in found["before"],
                clock=(hour, int(found["minute"]), int(found["second"] or 0)),
                unknown_word=unknown_word,
                rest=line[found.end() :],
            )
    return None


def decide_orders(stamps: Iterable[Stamp], hints: Hints) -> Orders:
    """From all of a file's dates: they must exist, should run forwards, and are not yet to come."""
    days: dict[Style, list[Stamp]] = defaultdict(list)
    unknown: dict[str, Stamp] = {}
    for stamp in stamps:
        if not days[stamp.style] or days[stamp.style][-1].numbers != stamp.numbers:
            days[stamp.style].append(stamp)
        if stamp.unknown_word:
            unknown.setdefault(stamp.unknown_word, stamp)
    # One such word is like "o'clock". Two must be the halves of the day.
    if len(unknown) > 1 and all(1 <= stamp.clock[0] <= 12 for stamp in unknown.values()):
        word, stamp = next(iter(unknown.items()))
        raise Unreadable(
            f"Line {stamp.line}: '{word}' is not a known part of the day. "
            "Export the chat again with the phone on a 24-hour clock."
        )
    orders: dict[Style, DateOrder] = {}
    may_be_year_first = False
    for style in sorted(days, key=lambda style: -len(days[style])):
        likeliest = _likeliest(days[style], hints)
        # Few locales put a two-digit year first, and nearly any day can be read as one.
        if len(likeliest) > 1 and "ymd" in likeliest:
            likeliest.remove("ymd")
            may_be_year_first = True
        orders[style] = _settle(likeliest, days[style], list(orders.values()))
    return Orders(orders, may_be_year_first)


def _likeliest(days: list[Stamp], hints: Hints) -> list[DateOrder]:
    latest = hints.now.date() + timedelta(days=2)

    def faults(order: DateOrder) -> tuple[int, bool, bool, bool]:
        real = [day for stamp in days if (day := _day(stamp.numbers, order))]
        return (
            len(days) - len(real),
            order != hints.options.date_order,
            # Crossing time zones can turn the clock back by a day.
            any((before - after).days > 1 for before, after in pairwise(real)),
            any(day > latest for day in real),
        )

    found = {order: faults(order) for order in get_args(DateOrder)}
    return [order for order in found if found[order] == min(found.values())]


def _settle(orders: list[DateOrder], days: list[Stamp], elsewhere: list[DateOrder]) -> DateOrder:
    doubtful = (s for s in days if len({_day(s.numbers, order) for order in orders}) > 1)
    if (stamp := next(doubtful, None)) is None:
        return orders[0]
    if usual := next((order for order in elsewhere if order in orders), None):
        return usual
    raise Unreadable(
        f"Line {stamp.line}: {stamp.written} could have the day or the month first, and no other "
        "date in the file settles it. Add --date-order dmy or --date-order mdy."
    )


@lru_cache(maxsize=1024)
def _day(numbers: Numbers, order: DateOrder) -> date | None:
    written = dict(zip(order, numbers, strict=True))
    if len(written["y"]) not in (2, 4):
        return None
    year, month, day = (int(written[part]) for part in "ymd")
    if year < 100:
        # Thai phones shorten a Buddhist year, 2566, to 66.
        year += 2500 if year >= (_FIRST_YEAR + _BUDDHIST_ERA) % 100 else 2000
    if year >= _FIRST_YEAR + _BUDDHIST_ERA:
        year -= _BUDDHIST_ERA
    try:
        calendar = jdatetime.date if year in _PERSIAN_YEARS else date
        found: date = calendar(year, month, day)
    except ValueError:
        return None
    if isinstance(found, jdatetime.date):
        found = found.togregorian()
    return found if _FIRST_YEAR <= found.year < 2100 else None


@lru_cache(maxsize=1024)
def _hour(hour: int, before: str, after: str) -> tuple[int, str]:
    """The hour of the day, and the word beside it if that is not understood."""
    words = list(filter(None, map(letters, (after, before, *before.split()[-1:]))))
    if hour > 12 or not words:
        return hour, ""
    for word in words:
        if (of_day := hour_in(word, hour)) is not None:
            return of_day, ""
    return hour, words[0]
