"""The coming day that some words name. A stretch, such as "next week", names its last day."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from dateutil.relativedelta import relativedelta

from annie.core.dates.names import MONTHS, WEEKDAYS
from annie.core.dates.phrases import (
    CARDINAL,
    COUNT,
    ORDINAL,
    WITHIN,
    Named,
    amount,
    any_of,
    number,
    phrase,
    scan,
)

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_WEEKDAYS = [day[:3] for day in WEEKDAYS]
_MONTHS = [month[:3] for month in MONTHS]
_FEASTS = {
    "christmas eve": (12, 24), "christmas day": (12, 25), "christmas": (12, 25),
    "boxing day": (12, 26), "new year's eve": (12, 31), "new year's day": (1, 1),
    "halloween": (10, 31), "valentine's day": (2, 14),
}  # fmt: skip

_WEEKDAY = (
    r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|weds|thu(?:rs?)?|fri"
    r"|(?:(?<=on\s)|(?<=by\s)|(?<=next\s)|(?<=this\s))(?:mon|wed|sat|sun))"
)
_ANY_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?"
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?"
    r"|may(?! (?:be|have|not|need|want|well)\b)|sep(?:t|tember)?|oct(?:ober)?"
    r"|(?:nov|dec)(?:ember)?)"
)
_DATE = rf"(?P<day>{ORDINAL}|{CARDINAL}|\d\d?(?![:.]\d| ?[ap]\.?m\b))"
_YEAR = r"(?:(?:,? |[,/-]| of | in )(?P<year>(?:19|20|21)\d\d|(?:next|this) year))?"
_ON = rf"(?:(?:(?:this|next) )?{_ANY_WEEKDAY},? )?(?:the )?"
_WHICH = r"(?P<which>(?:this |the )?(?:up)?coming|this|(?:the )?(?:next|following))"
_EDGE = r"(?P<edge>end|start|beginning|middle|rest) of"
_SPAN = (
    rf"(?P<count>{COUNT}) (?:more )?"
    r"(?P<unit>(?:working |business )?day|week|fortnight|month|year)s?"
)
# "The second" is a date only if no noun follows it.
_NO_NOUN = (
    r"(?=\s*(?:$|[^\w\s-])| (?:at|by|and|or|but|so|then|if|to|for|in|i|we|you|when|because"
    r"|before|after|around|please|is|though|that|with|about|from|morning|evening|like|as|only|it"
    r"|itself|okay|ok|latest|sir|no|yes|without|unless|they|he|she|the|promise|definitely)\b)"
)


@dataclass(frozen=True)
class Day:
    date: date
    or_today: bool = False
    """Today's own weekday: next week's, unless it comes with a time that is still ahead."""


def days_in(text: str, today: date, month_first: bool) -> Iterator[tuple[int, int, Day | None]]:
    readers = [(pattern, partial(read, today)) for pattern, read in _READERS]
    readers.append((_SLASHED, partial(_slashed, month_first, today)))
    leads = {found.end() + 1: found for found in _COUNTED_FROM.finditer(text)}
    for start, end, day in scan(text, readers):
        yield start, end, day
        if day and (lead := leads.get(start)):
            counted = scan(lead[0], [(_COUNTED_FROM, partial(_later, day.date))])
            yield from ((lead.start(), end, moved) for _, _, moved in counted)


def _month_end(today: date, months_on: int) -> date:
    return today + relativedelta(months=months_on, day=31)


def _months_ahead(today: date, named: Named) -> int:
    if not named.get("month"):
        return int("next" in named["which"])
    ahead = _MONTHS.index(named["month"][:3]) + 1 - today.month
    if year := named.get("year"):
        return ahead + 12 * (int(year) - today.year if year.isdigit() else "next" in year)
    return ahead % 12 or 12 * (named.get("which") == "next")


def _date(today: date, named: Named) -> Day:
    month, day, year = named["month"], number(named["day"]), named.get("year", "")
    place = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
    if year.isdigit():
        return Day(date(int(year) + 2000 * (len(year) == 2), place, day))
    first = today.year + ("next" in year if year else (place, day) < (today.month, today.day))
    # 29 February may be years away.
    years = [one for one in range(first, first + 8) if day <= monthrange(one, place)[1]]
    return Day(date(years[0], place, day))


def _slashed(month_first: bool, today: date, named: Named) -> Day | None:
    first, second = named["first"], named["second"]
    if int(second) > 12 or (month_first and int(first) <= 12):
        first, second = second, first
    return _date(today, {"day": first, "month": second, "year": named["year"]})


def _feast(today: date, named: Named) -> Day:
    month, day = _FEASTS[named["feast"].replace("’", "'")]
    return _date(today, {"month": str(month), "day": str(day)})


def _day_of_month(today: date, named: Named) -> Day:
    day = number(named["day"])
    ends = (_month_end(today, on) for on in range("next" in named.get("which", ""), 4))
    dates = [end.replace(day=day) for end in ends if day <= end.day]
    return Day([one for one in dates if one >= today][0])  # noqa: RUF015


def _near(today: date, named: Named) -> Day:
    word = named["word"]
    return Day(today + _DAY * (2 if "after" in word else word.startswith(("tom", "tm"))))


def _weekday(today: date, named: Named) -> Day:
    ahead = _WEEKDAYS.index(named["weekday"][:3]) - today.weekday()
    which, later = named.get("which", ""), named.get("later", "")
    if "next" in which or "following" in which or later == "after next":
        return Day(today + ahead * _DAY + _WEEK * (1 + bool(later)))
    if ahead == 0 and which != "this":
        return Day(today + _WEEK, or_today=not which and not later)
    return Day(today + ahead % 7 * _DAY + _WEEK * bool(later))


def _nth_weekday(today: date, named: Named) -> Day:
    end = _month_end(today, _months_ahead(today, named))
    last = end - (end.weekday() - _WEEKDAYS.index(named["weekday"][:3])) % 7 * _DAY
    all_of_them = range(last.day % 7 or 7, last.day + 1, 7)
    day = end.replace(day=all_of_them[number(named["nth"]) - 1])
    return _nth_weekday(end + _DAY, named) if day < today and not named["year"] else Day(day)


def _later(today: date, named: Named) -> Day:
    if named.get("word"):
        today = _near(today, named).date
    count, unit = amount(named["count"]) + 0.5 * bool(named.get("half")), named["unit"]
    if named.get("way") == "before":
        count = -count
    if unit in ("month", "year"):
        months, share = divmod(count * (12 if unit == "year" else 1), 1)
        return Day(today + relativedelta(months=int(months), days=round(share * 30)))
    if " " in unit:
        days = (today + on * _DAY for on in range(1, int(count) * 2 + 4))
        return Day([day for day in days if day.weekday() < 5][int(count) - 1])
    return Day(today + round(count * {"day": 1, "week": 7, "fortnight": 14}[unit]) * _DAY)


def _stretch(today: date, named: Named) -> Day:
    unit, edge = named.get("unit") or "month", named.get("edge", "")[:3]
    which = named.get("which", "")
    on = 2 if named.get("later") else int(which.endswith(("next", "following")))
    if unit in ("week", "weekend"):
        on += unit == "week" and "coming" in which
        last = {"sta": 0, "beg": 0, "ear": 1, "mid": 2, "end": 4, "bef": 4}.get(edge, 6)
        last = 6 if unit == "weekend" and edge != "bef" else last
        ends = (today + (day - today.weekday()) * _DAY + on * _WEEK for day in (last, 6))
        return Day(next(end for end in ends if end >= today))
    if named.get("month"):
        on = _months_ahead(today, named)
    elif unit != "month":
        length = 12 if unit == "year" else 3
        on = on * length + -today.month % length
        on -= {"sta": length - 1, "beg": length - 1, "ear": length - 1, "mid": length // 2}.get(
            edge, 0
        )
        return Day(_month_end(today, on if on >= 0 else -today.month % length))
    end = _month_end(today, on)
    day = end.replace(day={"sta": 1, "beg": 1, "ear": 10, "mid": 15}.get(edge, end.day))
    return Day(day if day >= today else end)


def _gone(today: date, named: Named) -> None:
    """These words are taken, so that no shorter pattern reads a coming day into them."""


_NEAR = r"(?P<word>(?:the )?day after tomorrow|tomm?orr?ow|tmrw?|today)"
_CLOSE = r"(?:(?<!at\sthe\s)(?:(?<!at\s)the )?end of (?:the )?(?:day|play)|close of business|eod)"
_THIS_MONTH = r"(?P<which>the|this|next) month"
_UNIT = r"(?P<unit>weekend|week|month|quarter|year)"
_COUNTED_FROM = phrase(rf"(?:in )?{_SPAN} (?P<way>from|on|after|before)")
_SLASHED = phrase(
    rf"(?:(?:on|by|due|until|before|{_ANY_WEEKDAY},?) |(?=\d\d?[/.-]\d\d?[/.-]\d\d))"
    r"(?P<first>\d\d?)(?:/|[.-](?=\d\d?[.-]\d{4}))(?P<second>\d\d?)"
    r"(?:[/.-](?P<year>\d{4}|\d\d))?"
)
_READERS: list[tuple[re.Pattern[str], Callable[[date, Named], Day | None]]] = [
    (phrase(pattern), read)
    for pattern, read in (
        (rf"{_ON}(?P<year>\d{{4}})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)", _date),
        (rf"{_ON}{_DATE}(?:(?: day)? of | |[/-])?{_MONTH}{_YEAR}", _date),
        (rf"{_ON}{_MONTH}(?:[./-]|,(?= \d\d?[a-z]))? ?(?:the )?{_DATE}{_YEAR}", _date),
        (rf"(?:the )?(?P<day>{ORDINAL})(?: day)?(?: of)? {_THIS_MONTH}", _day_of_month),
        (rf"(?:(?:this|next) )?{_ANY_WEEKDAY},? (?:the |(?=\d))(?P<day>{ORDINAL})", _day_of_month),
        (rf"the (?P<day>{ORDINAL}){_NO_NOUN}", _day_of_month),
        (r"(?:on|by) the (?P<day>\d\d?(?:st|nd|rd|th))(?! (?:floor|of|day|try))", _day_of_month),
        (rf"(?:(?<=on\s)|(?<=by\s)|(?<=before\s))(?P<feast>{any_of(_FEASTS)})", _feast),
        (_NEAR, _near),
        (rf"(?P<word>{_CLOSE})", _near),
        (rf"{_CLOSE},? (?:on )?(?:{_WHICH} )?{_WEEKDAY}", _weekday),
        (rf"{_CLOSE},? {_NEAR}", _near),
        (rf"(?:{_WHICH} )?{_WEEKDAY}(?: (?P<later>week|after next))?", _weekday),
        (rf"{_WEEKDAY},? (?:of )?(?P<which>this|next) week", _weekday),
        (rf"(?P<which>this|next) week,? (?:on |by )?{_WEEKDAY}", _weekday),
        (
            rf"(?:the )?(?P<nth>{ORDINAL}|last) {_WEEKDAY} (?:of|in) "
            rf"(?:{_MONTH}|{_THIS_MONTH}){_YEAR}",
            _nth_weekday,
        ),
        (rf"{WITHIN} {_SPAN}(?P<half> and a half)?(?:'?s?'? time)?", _later),
        (rf"(?:in )?{_SPAN} (?:from now|later|hence)", _later),
        (rf"(?P<count>a) (?P<unit>week) {_NEAR}", _later),
        (rf"(?:(?P<edge>early|mid|before)[ -]|later? )?{_WHICH} {_UNIT}", _stretch),
        (rf"(?:the )?{_EDGE} (?:{_WHICH} |the )?{_UNIT}", _stretch),
        (rf"(?:the )?{_UNIT} (?P<later>after next)", _stretch),
        (r"(?:(?P<edge>before)|at|on|over|by|during) the (?P<unit>weekend)", _stretch),
        (rf"(?:within|later in|before) the {_UNIT}(?: is out)?(?<!weekend)", _stretch),
        (r"(?P<unit>month|quarter|year)[ -]end", _stretch),
        (rf"(?:the )?{_EDGE} {_MONTH}{_YEAR}", _stretch),
        (rf"(?P<edge>early|mid|late)[ -]{_MONTH}{_YEAR}", _stretch),
        (rf"(?P<which>in|by|next|until) {_MONTH}{_YEAR}(?![ .]?\d|'s)", _stretch),
        (rf"(?:last|past|previous|since) {_WEEKDAY}|{_ANY_WEEKDAY} (?:of )?last week", _gone),
    )
]  # fmt: skip
