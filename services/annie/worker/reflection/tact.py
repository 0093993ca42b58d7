"""What may be said aloud in the evening, in a room where others may be listening."""

import re

from annie.core.household.lexicon import Kind, terms

PRIVATE = frozenset({Kind.CODE, Kind.HEALTH, Kind.SECRET, Kind.TROUBLE, Kind.LEGAL})

_WRITTEN = {
    Kind.MONEY: re.compile(r"[$€£¥₹₦₩₱%]|\d,\d{3}"),
    Kind.CODE: re.compile(r"\d{3}|\w@\w|://|#\d|\d[^\W\d]+\d|[^\W\d]\d"),
    Kind.TROUBLE: re.compile(r"(?i)\b(?:fuck\w*|shit\w*|stupid|idiot|hate[ds]?)\b"),
}
# Too often innocent to mark a conversation, but to leave out a sentence costs nothing.
_MAY_BE_WORK = re.compile(r"(?i)\b(?:work|office|project|business|company|team|report|shift)s?\b")
# They are secrets only until they are given, and the letter tells of what has happened.
_GIVEN = re.compile(r"(?:birthday|anniversar|gift|present)\w*")
_SMALL = re.compile(r"one|two|three|four|five|six|seven|eight|nine|ten|\d")


def subjects(text: str) -> list[tuple[Kind, str]]:
    """Each term with its class."""
    listed = [(term.kind, term.text) for term in terms(text) if not _GIVEN.fullmatch(term.text)]
    return listed + [
        (kind, found.lower()) for kind, one in _WRITTEN.items() for found in one.findall(text)
    ]


def kinds_in(text: str) -> set[Kind]:
    return {kind for kind, _ in subjects(text)}


def is_sayable(text: str, *, is_weekend: bool) -> bool:
    """Any figure beyond a small count may be a price, a dose or a code."""
    if is_weekend and _MAY_BE_WORK.search(text):
        return False
    found = subjects(text)
    barred = PRIVATE | {Kind.MONEY, Kind.BROADCAST} | ({Kind.WORK} if is_weekend else set())
    figures = [term for kind, term in found if kind is Kind.NUMBER]
    is_counted = len(figures) <= 1 and all(map(_SMALL.fullmatch, figures))
    return is_counted and barred.isdisjoint(kind for kind, _ in found)
