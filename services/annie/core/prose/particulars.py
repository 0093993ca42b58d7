"""Names, days, times and numbers: what a model makes up, and a reader takes on trust."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence, Set

from annie.core.dates.names import MONTHS, WEEKDAYS
from annie.core.dates.phrases import CARDINAL, HOUR_WORD, MINUTE_WORD, ORDINAL, any_of, number
from annie.core.words import FUNCTION_WORDS, folded_words, sentences, words

_ANY_MONTH = any_of([*MONTHS, *(month[:3] for month in MONTHS)])

_WEEKDAY = re.compile(rf"\b({any_of(WEEKDAYS)})s?\b", re.IGNORECASE)
# "May" and "March" are also verbs, so a month alone needs its capital in mid-sentence.
_MONTH = re.compile(rf"(?<=[\w,] ){any_of(month.title() for month in MONTHS)}\b")
_DAY_AND_MONTH = re.compile(
    rf"\b(?:(?P<day>{ORDINAL}|\d\d?) (?:of )?(?P<month>{_ANY_MONTH})"
    rf"|(?P<month_first>{_ANY_MONTH})\.? (?:the )?(?P<day_after>{ORDINAL}|\d\d?))\b",
    re.IGNORECASE,
)
_ISO_DATE = re.compile(r"\b\d{4}-(0[1-9]|1[0-2])-(\d\d)")
_NEAR_DAY = re.compile(
    r"\b(?:yesterday|tomorrow|(?:last|next) (?:night|week(?:end)?|month|year))\b", re.IGNORECASE
)
_HOUR = rf"(?:\d\d?|{HOUR_WORD})"
_TIME = re.compile(
    rf"\b(?:(?P<part>half|quarter) (?P<way>past|to) (?P<of>{_HOUR})"
    rf"|(?P<hour>{_HOUR})(?:(?::|\.(?=\d\d ?[ap]\.?m))(?P<minute>\d\d)(?: ?[ap]\.?m)?"
    rf"| (?P<spoken>{MINUTE_WORD})| ?(?:[ap]\.?m|o['’]clock)))\b",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    rf"\d+(?:,\d{{3}})*(?:\.\d+)?|\b(?:{CARDINAL}|dozen|hundred|thousand|[mb]illion)\b",
    re.IGNORECASE,
)
_ORDINAL = re.compile(rf"\b{ORDINAL}\b")
_NO_PARTICULAR = ("first", "second")  # As in "at first", and "on second thoughts".

# A sentence's first word has a capital anyway, so what follows must show that it is a name.
_AFTER_A_NAME = re.compile(
    r"['’]s\b|,? (?:and )?(?!I\b)[A-Z]| and (?:you|I)\b|, (?:your|who)\b"
    r"| (?:(?:also|had|has|then) )?(?:said|says|told|asked|called|rang|phoned|wrote|thanked|came"
    r"|visited|joined|met|gave|brought|sent|shared|mentioned|promised|agreed|discovered|invented)\b"
)
_NOT_NAMES = FUNCTION_WORDS | frozenset(
    """
    dear hello hi hey good thanks oh ok okay yes today tonight yesterday tomorrow later earlier last
    next every nobody somebody someone everybody everyone nothing everything people news word one
    morning afternoon evening night meanwhile afterwards
    """.split()  # noqa: SIM905
)
_OPENS = re.compile(r"(?:^|[:“\"‘(—])\W*$")


def unsourced(text: str, sources: Sequence[str]) -> list[str]:
    given = "\n".join(sources)
    known = {_bare(word) for word in folded_words(given)}
    # A source's "at five" bears out "5 pm", and its "17:00" bears out "five".
    hours = {(int(one) % 12, 0) for one in _numbers(given) if one.isdecimal() and len(one) < 3}
    figures = _numbers(given) | {str(hour or 12) for hour, _ in _times(given)}
    undated = _DAY_AND_MONTH.sub(" ", _TIME.sub(" ", text))
    counted = _numbers(_ORDINAL.sub(" ", undated.lower())) - {"1"}  # "One" is also a pronoun.

    def lacks(read: Callable[[str], Set[Hashable]]) -> bool:
        return not read(text) <= read(given)

    found = {
        "unsourced_name": not known.issuperset(_names(text)),
        "unsourced_weekday": lacks(_weekdays),
        "unsourced_date": lacks(_dates),
        "unsourced_time": not _times(text) <= _times(given) | hours,
        "unsourced_number": not (_are_ranks_given(undated, given) and counted <= figures),
    }
    return [kind for kind, is_found in found.items() if is_found]


def _are_ranks_given(text: str, given: str) -> bool:
    """A day of the month is mostly spoken without its month. "Forty" bears out only "40th"."""
    given, counts = given.lower(), _numbers(given)
    ranks = set(map(number, [*_ORDINAL.findall(given), *re.findall(r"\b\d\d?\b", given)]))
    return all(
        one in _NO_PARTICULAR or number(one) in ranks or one[:-2] in counts
        for one in _ORDINAL.findall(text.lower())
    )


def _names(text: str) -> Iterator[str]:
    for sentence in sentences(text):
        for word in words(sentence):
            name = _bare(word.folded)
            if not sentence[word.start].isupper() or name in _NOT_NAMES:
                continue
            if name in MONTHS or _WEEKDAY.fullmatch(name) or name in ("am", "pm"):
                continue
            is_first = _OPENS.search(sentence[max(word.start - 4, 0) : word.start])
            after = word.start + len(name) if name != word.folded else word.end
            if not is_first or _AFTER_A_NAME.match(sentence, after):
                yield name


def _bare(word: str) -> str:
    return word.partition("'")[0] if word.endswith(("'s", "'ll", "'d", "'m", "'ve")) else word


def _weekdays(text: str) -> set[str]:
    return {day.lower() for day in _WEEKDAY.findall(text)}


def _dates(text: str) -> set[tuple[str, int]]:
    """Each month that is named, with day 0, and each day of one."""
    days = {
        ((one["month"] or one["month_first"])[:3].lower(), number(day.lower()))
        for one in _DAY_AND_MONTH.finditer(text)
        for day in [one["day"] or one["day_after"]]
    }
    days |= {(MONTHS[int(month) - 1][:3], int(day)) for month, day in _ISO_DATE.findall(text)}
    months = {month for month, _ in days} | {one[:3].lower() for one in _MONTH.findall(text)}
    return days | {(one.lower(), 0) for one in (*months, *_NEAR_DAY.findall(text))}


def _times(text: str) -> set[tuple[int, int]]:
    """As a clock's face shows them."""
    times = set()
    for one in _TIME.finditer(text.lower()):
        minutes = number(one["part"] or one["minute"] or one["spoken"] or "0")
        total = 60 * number(one["of"] or one["hour"]) + minutes * (-1 if one["way"] == "to" else 1)
        times.add(divmod(total % 720, 60))
    return times


def _numbers(text: str) -> set[str]:
    """In digits, however they were written."""
    return {
        (one.replace(",", "").lstrip("0") or "0") if one[0].isdigit() else str(number(one) or one)
        for one in _NUMBER.findall(text.lower())
    }
