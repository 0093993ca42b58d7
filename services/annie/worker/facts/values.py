"""Dates, times and amounts in one form each, so that a repeat in other words is the same value."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from babel.dates import format_date

from annie.core.dates import When, find_whens, names
from annie.core.dates.phrases import CARDINAL, COUNT, amount, any_of, number
from annie.worker.facts.lexicon import MONTHS, WEEKDAYS

_MONTH, _WEEKDAY = any_of(MONTHS), any_of(WEEKDAYS)
_STRETCH = re.compile(r"\b(?:week|weekend|fortnight|month|quarter|year|days)s?\b", re.I)
_ONLY_MONTH = re.compile(
    r"(?:(?:in|by|next|until|early|mid|late|(?:the )?(?:end|start|beginning|middle) of)[ -])+"
    rf"{_MONTH}(?: \d{{4}}| next year)?",
    re.I,
)
_WEEKLY = re.compile(rf"(?:on )?(?:every ({_WEEKDAY})|({_WEEKDAY})s)\b", re.I)
_HALF_OF_DAY = re.compile(
    r"(?<![a-z])[ap]\.?m\b|morning|noon|evening|night|midday|\b(?:0\d|1[3-9]|2[0-3])[:.h]\d\d", re.I
)
_SECOND_THOUGHT = re.compile(r",? (?:or|no|wait|sorry|i mean)\b", re.I)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_SCALES = {"hundred": 100, "thousand": 10**3, "k": 10**3, "grand": 10**3, "lakh": 10**5}
_SCALES |= {"million": 10**6, "crore": 10**7}
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "₹": "rupees", "¥": "yen"}
_CURRENCIES |= {"buck": "dollars", "quid": "pounds", "rs": "rupees", "yen": "yen"}
_PIECE = rf"(?:\d[\d,]{{0,14}}(?:\.\d\d?)?|{CARDINAL}|{any_of(_SCALES)})"
_AMOUNT = re.compile(
    rf"(?:(?:about|around|only|just|now|like) ){{0,2}}(?P<sign>[$£€₹¥]|rs)?[. ]?"
    rf"(?P<figure>(?:a )?{_PIECE}(?:(?: and |[ -]|(?=k)){_PIECE}){{0,8}})(?!\w)"
    r"(?: (?P<unit>dollar|pound|euro|rupee|yen|buck|quid|franc|peso|rand|yuan)s?\b)?"
    r"(?: (?:a|an|per) (?P<per>hour|day|night|week|month|year|head|person|kilo)| (?P<each>each))?",
    re.I,
)
_AGO = re.compile(
    rf"\b(?:(?P<yesterday>yesterday)|last (?P<last>week|month|year)"
    rf"|(?P<count>{COUNT}) (?P<unit>day|week|month|year)s? ago"
    rf"|for (?:the (?:last|past) )?(?P<lasted>{COUNT}) (?P<of>week|month|year)s?"
    rf"|(?:since|in|last) (?:(?P<month>{_MONTH})\b ?)?(?P<year>(?:19|20)\d\d)?(?<=\w))\b",
    re.I,
)
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_MONTH_NUMBERS = {month: place for place, month in enumerate(names.MONTHS, 1)}


def when_values(text: str, said_at: datetime) -> Iterator[tuple[str, str]]:
    """The `date` and the `time` that `text` opens with, unless it goes on to offer another."""
    if weekly := _WEEKLY.match(text):
        yield "date", f"{(weekly[1] or weekly[2]).title()}s"
        text = text[weekly.end() :].lstrip(" ,")
    reached, seen = 0, set()
    whens = find_whens(text, said_at)
    if any(_SECOND_THOUGHT.match(text, when.end) for when in whens):
        return
    for when in whens:
        if text[reached : when.start].strip(" ,").lower() not in ("", "from", "in", "this", "now"):
            return
        reached, said = when.end, text[when.start : when.end]
        found = {"date": _day(when, said), "time": _time(when, said)}
        yield from ((key, value) for key, value in found.items() if value and key not in seen)
        seen |= {key for key, value in found.items() if value}


def _day(when: When, said: str) -> str | None:
    if _ONLY_MONTH.fullmatch(said):
        return format_date(when.at, "MMMM y", "en")
    is_stretch = _STRETCH.search(said) and not re.search(_WEEKDAY, said, re.I)
    return format_date(when.at, "d MMMM y", "en") if when.names_day and not is_stretch else None


def _time(when: When, said: str) -> str | None:
    is_wait = re.search(r"\b(?:hour|min|sec)", said, re.I)
    if when.all_day or when.roughly or is_wait:
        return None
    # A flight "at 6:40" may be in either half of the day, and a fact does not guess.
    half = ("am", "pm")[when.at.hour >= 12] if _HALF_OF_DAY.search(said) else ""
    return f"{when.at.hour % 12 or 12}:{when.at:%M} {half}".strip()


def yearly_date(text: str, said_at: datetime) -> str | None:
    """Such as "3 May". The year is left out, so that it merges with a telling that has none."""
    day = dict(when_values(text, said_at)).get("date")
    if day is None or not _YEAR.search(day):
        return None
    return _YEAR.sub("", day).strip()


def money(text: str, *, needs_unit: bool) -> str | None:
    found = _AMOUNT.match(text)
    if not found or (figure := _figure(found["figure"])) is None:
        return None
    unit = (found["sign"] or found["unit"] or "").lower()
    if re.match(r" (?:too|heavier|lighter|overweight|more|less|off|or)\b", text[found.end() :]):
        return None
    if not unit and (needs_unit or re.match(r" ?(?:%|[a-z]+s\b)", text[found.end() :])):
        return None
    per = (
        f"a {found['per'].lower()}".replace("a hour", "an hour") if found["per"] else found["each"]
    )
    digits = f"{figure:,.2f}".removesuffix(".00")
    return " ".join(filter(None, (digits, _CURRENCIES.get(unit, unit and f"{unit}s"), per)))


def _figure(said: str) -> float | None:
    """None for "seven sixty", which could be 760 or 7.60."""
    total = group = 0.0
    for piece in re.findall(_PIECE, said.lower()):
        if piece == "hundred":
            group = (group or 1) * 100
        elif piece in _SCALES:
            total, group = total + (group or 1) * _SCALES[piece], 0
        elif group % 100:
            return None
        else:
            group += float(piece.replace(",", "")) if piece[0].isdigit() else number(piece)
    return total + group


def years_of_age(text: str, *, needs_unit: bool) -> str | None:
    found = re.match(
        rf"(\d\d?|{CARDINAL})(?:( years? old)\b|(?: now| today| this year)?(?:[.!]|, |$))",
        text,
        re.I,
    )
    return str(number(found[1].lower())) if found and (found[2] or not needs_unit) else None


def since(text: str, said_at: datetime, *, lasting: bool) -> datetime | None:
    """When something began, if `text` says. "For two years" counts only if it is `lasting`."""
    found = _AGO.search(text)
    if not found or (found["lasted"] and not lasting):
        return None
    if found["month"] or found["year"]:
        month = _MONTH_NUMBERS.get((found["month"] or "").lower(), 1)
        year = int(found["year"] or said_at.year - (month > said_at.month))
        began = datetime(year, month, 1, tzinfo=said_at.tzinfo)
        return began if began <= said_at else None
    unit = found["last"] or found["unit"] or found["of"] or (found["yesterday"] and "day")
    count = min(amount((found["count"] or found["lasted"] or "1").lower()), 100)
    return said_at - timedelta(days=count * _DAYS[unit.lower()]) if unit else None
