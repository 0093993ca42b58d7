"""What may be said aloud in a room where others may be listening."""

import re
from collections import defaultdict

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


def subjects(text: str) -> dict[Kind, list[str]]:
    """The terms that `text` has of each class."""
    found = defaultdict(list)
    for term in terms(text):
        if not _GIVEN.fullmatch(term.text):
            found[term.kind].append(term.text)
    for kind, pattern in _WRITTEN.items():
        for written in pattern.findall(text):
            found[kind].append(written.lower())
    return dict(found)


def is_sayable(text: str, *, is_weekend: bool) -> bool:
    """Any figure beyond a small count may be a price, a dose or a code."""
    found = subjects(text)
    if is_weekend and (Kind.WORK in found or _MAY_BE_WORK.search(text)):
        return False
    figures = found.get(Kind.NUMBER, [])
    is_counted = len(figures) <= 1 and all(map(_SMALL.fullmatch, figures))
    return is_counted and found.keys().isdisjoint({*PRIVATE, Kind.MONEY, Kind.BROADCAST})
