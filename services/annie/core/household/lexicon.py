"""Reading a text as terms of known classes. A word of no class is one that nobody vouches for.

The classes are in `words/`. `[name]` opens one, `_` joins a phrase, and `|` gives a choice of
words at one place in it. Regular inflections are made here.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from itertools import product
from pathlib import Path

from annie.core.words import FUNCTION_WORDS, words


class Kind(StrEnum):
    GOOD = auto()
    FORM = auto()
    VARIETY = auto()
    MEASURE = auto()
    HOME = auto()
    COMMON = auto()
    KIN = auto()
    ACT = auto()
    TIME = auto()
    NUMBER = auto()
    NAME = auto()
    PLAIN = auto()
    UNKNOWN = auto()
    DOUBT = auto()
    MONEY = auto()
    CODE = auto()
    WORK = auto()
    HEALTH = auto()
    SECRET = auto()
    TROUBLE = auto()
    LEGAL = auto()
    BROADCAST = auto()


GOODS = frozenset({Kind.GOOD, Kind.FORM})
SENSITIVE = frozenset(
    map(Kind, ("money", "code", "work", "health", "secret", "trouble", "legal", "broadcast"))
)

_GUARDED = SENSITIVE | {Kind.DOUBT}
_FOLDER = Path(__file__).with_name("words")
_FILES = ("names", "plain", "goods", "home", "private")  # Of two classes, a word has the later.
_LONGEST_PHRASE = 5
_SHORTEST_INFLECTED = 3
_UNINFLECTED = frozenset({Kind.NAME, Kind.NUMBER})
_ONLY_PLURAL = frozenset({Kind.GOOD, Kind.FORM, Kind.VARIETY, Kind.MEASURE, Kind.KIN, Kind.TIME})
_DIGITS = re.compile(r"\d+(?:(?P<time>am|pm|st|nd|rd|th)|kg|g|l|ml)?")
_MEDICAL = re.compile(
    r".{3,}(?:itis|osis|emia|oscopy|ectomy|otomy|plasty|ologist|ology|iatrist|opathy|therapy|cillin"
    r"|mycin|cycline|statin|formin|sartan|olol|azole|azepam|oxetine|profen|codone|dipine|umab|pril"
    r"|aline|opram|oxine|xaban|farin|sone|olone|pentin|triptan|glutide|floxacin)"
)
_PAUSE = re.compile(r"[,.;!?\n]")


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    """Folded, with one space between the words of a phrase."""
    kind: Kind
    start: int
    end: int


def terms(text: str) -> list[Term]:
    """In order. The longest phrase wins, so "kidney beans" are no matter of health."""
    known, openings = _lexicon()
    said, found, covered = words(text), [], 0
    for place, word in enumerate(said):
        term, length = Term(word.folded, _kind_of(word.folded), word.start, word.end), 1
        phrase = word.folded
        for count, last in enumerate(said[place + 1 : place + _LONGEST_PHRASE], 2):
            if phrase not in openings or _PAUSE.search(text, word.end, last.start):
                break
            phrase = f"{phrase} {last.folded}"
            if kind := known.get(phrase) or known.get(phrase.removesuffix("'s")):
                term, length = Term(phrase, kind, word.start, last.end), count
        # Phrases may overlap: "in the" must not swallow the start of "the office".
        if place + length > covered:
            found.append(term)
            covered = place + length
    return found


def _kind_of(word: str) -> Kind:
    known, _ = _lexicon()
    if kind := known.get(word) or known.get(word.removesuffix("'s").removesuffix("'ll")):
        return kind
    if digits := _DIGITS.fullmatch(word):
        return Kind.TIME if digits["time"] else Kind.NUMBER
    return Kind.HEALTH if _MEDICAL.fullmatch(word) else Kind.UNKNOWN


@cache
def _lexicon() -> tuple[dict[str, Kind], frozenset[str]]:
    """Each term's class, and the openings of the phrases."""
    listed = dict(_entries()) | dict.fromkeys(FUNCTION_WORDS - {"where", "when"}, Kind.PLAIN)
    listed["where's"] = Kind.ACT
    # What is listed beats what is derived, and among derived forms the sensitive ones win.
    in_order = sorted(listed.items(), key=lambda entry: entry[1] in _GUARDED)
    known = {form: kind for term, kind in in_order for form in _forms(term, kind)} | listed
    phrases = [term.split() for term in known if " " in term]
    return known, frozenset(" ".join(one[:n]) for one in phrases for n in range(1, len(one)))


def _entries() -> Iterator[tuple[str, Kind]]:
    kind = Kind.UNKNOWN
    for name in _FILES:
        listing = re.sub("#.*", "", (_FOLDER / f"{name}.txt").read_text(encoding="utf-8"))
        for entry in listing.split():
            if entry.startswith("["):
                kind = Kind(entry.strip("[]"))
                continue
            for phrase in product(*(choice.split("|") for choice in entry.split("_"))):
                yield " ".join(phrase), kind


def _forms(term: str, kind: Kind) -> list[str]:
    if "'" in term:
        return [term.replace("'", "")]
    if kind in _UNINFLECTED or term in FUNCTION_WORDS or len(term) < _SHORTEST_INFLECTED:
        return []
    stem = re.sub(r"(?<=[^aeiou])y$", "i", term)
    plurals = [f"{term}s", *[f"{stem}es"] * stem.endswith(("i", "o", "s", "x", "ch", "sh"))]
    if kind in _ONLY_PLURAL or " " in term:
        return plurals
    bare = re.sub(r"(?<=[^e])e$", "", term)
    doubled = term + term[-1]
    return [*plurals, f"{stem.removesuffix('e')}ed", f"{bare}ing", f"{doubled}ed", f"{doubled}ing"]
