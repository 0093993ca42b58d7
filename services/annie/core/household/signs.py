"""What one turn shows by itself: signs of what is private, doubts, and household logistics."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import groupby, zip_longest

from annie.core.household.lexicon import GOODS, SENSITIVE, Kind, Term, terms
from annie.core.household.names import is_vouched_name

_WRITTEN = {
    Kind.MONEY: re.compile(r"[$€£¥₹₦₩₱%]|\d,\d{3}"),
    Kind.CODE: re.compile(r"\d{4}|\w@\w|://|#\d"),
}
_BEFORE_A_TIME = frozenset(
    "at by till until from to before after around past half about between and or".split()  # noqa: SIM905
)
_COUNTED = GOODS | {Kind.MEASURE, Kind.VARIETY, Kind.HOME, Kind.COMMON, Kind.KIN, Kind.TIME}
_ALSO_COUNTED = frozenset({"am", "p", "a", "people", "more", "extra", "of", "past", "to"})
_HOUR = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[01]?\d|2[0-3])"
_MINUTES = r"(?:[0-5]\d|five|ten|fifteen|(?:twenty|thirty|forty|fifty)(?: five)?)"
_CLOCK = re.compile(rf"{_HOUR}(?: {_MINUTES})?")
_QUARTERS = (" fifteen", " thirty", " forty five", " 15", " 30", " 45")
_POINTERS = frozenset({"that", "this"})
_POINTS_BACK = frozenset({"it", "it's", "them", "they", "they're", "those", "these", "that's"})
_SOMEONE = frozenset({"he", "he's", "he'll", "him", "she", "she's", "she'll"})
_PERSONS = frozenset({Kind.KIN, Kind.NAME, Kind.UNKNOWN})
_NAMED = _PERSONS | {Kind.HOME}  # The plumber is a word of the home.
_VISITS = ("com", "arriv", "visit", "land", "reach", "collect", "drop", "bring", "fetch")
_DOMESTIC = GOODS | {Kind.HOME}
_THINGS = _DOMESTIC | {Kind.COMMON}
_NOUNS = _THINGS | {Kind.TIME}
# Harmless words that add up to a present, a plot, or news of how someone is. "@" is a person.
_PERSONAL = re.compile(
    r"\b(?:get|getting|got|buy|buying|bought|order|ordered) (?:@|him|her) (?:an?|some|the)\b"
    r"|(?:@|\bs?he|\bi)(?:'s|'ve| has| have) been \w+ing\b"
    r"|(?:@|\bs?he) (?:mustn't|shouldn't|couldn't|keeps|kept|never|won't stop)\b"
    r"|\bbefore (?:@|s?he) (?:gets|comes|does|sees|is back)\b"
    r"|\b(?:keep|don't let) @"
)
# Past this a turn is a monologue, which is seldom about one thing only.
_MOST_TERMS = 80


@dataclass(frozen=True)
class Signs:
    sensitive: frozenset[Kind]
    is_doubtful: bool
    """It has a word or a number that nobody vouches for."""
    is_logistics: bool
    gives_a_time: bool
    points_back: bool
    """It says "it" or "they" before it names anything, so the turn before says what is meant."""
    names_the_home: bool
    """Something of it, or someone, and not only what is found at home and elsewhere alike."""
    stands_alone: bool
    """It names something of the home, and does so before it points back."""
    is_of_someone: bool
    """It says "he" or "she" before it names anyone."""

    @property
    def is_whole(self) -> bool:
        return self.stands_alone and self.gives_a_time and not self.is_of_someone

    @property
    def is_clean(self) -> bool:
        return not (self.sensitive or self.is_doubtful)


def signs_of(text: str, people: Set[str]) -> Signs:
    """`people` are the folded names of those who are known to be speaking."""
    found = terms(text)
    kinds = Counter(term.kind for term in found)
    written = {kind for kind, pattern in _WRITTEN.items() if pattern.search(text)}
    has_clock, has_figure = _numbers(found)
    has_time = has_clock or Kind.TIME in kinds
    is_doubtful = (
        has_figure
        or Kind.DOUBT in kinds
        or _is_personal(found)
        or len(found) > _MOST_TERMS
        or any(
            term.kind is Kind.UNKNOWN and not is_vouched_name(text, found, place, people)
            for place, term in enumerate(found)
        )
    )
    points_back = _points_back(found)
    person = next((t for t in found if t.kind in _NAMED or t.text in _SOMEONE), None)
    return Signs(
        sensitive=SENSITIVE.intersection(kinds) | written,
        is_doubtful=is_doubtful,
        is_logistics=_is_logistics(found, kinds, has_time),
        gives_a_time=has_time,
        points_back=points_back,
        names_the_home=not (_DOMESTIC | {Kind.KIN}).isdisjoint(kinds),
        stands_alone=not points_back and not _DOMESTIC.isdisjoint(kinds),
        is_of_someone=person is not None and person.text in _SOMEONE,
    )


def _is_logistics(found: Sequence[Term], kinds: Counter[Kind], has_time: bool) -> bool:
    """Something of the home, and something to be done or known about it."""
    acts = Kind.ACT in kinds or any(term.text in ("out", "low", "no", "more") for term in found)
    common = len({term.text for term in found if term.kind is Kind.COMMON})
    goods = sum(kinds[kind] for kind in GOODS)
    if kinds[Kind.HOME] or goods:
        return acts or has_time or kinds[Kind.HOME] + goods + common > 1
    if common and any(term.text.startswith("where") for term in found):
        return True
    if kinds[Kind.KIN]:
        visits = any(term.text.startswith(_VISITS) for term in found)
        return (common > 0 and (acts or has_time)) or (visits and has_time)
    return (common > 1 and (acts or has_time)) or (common > 0 and acts and has_time)


def _points_back(found: Sequence[Term]) -> bool:
    for term, after in zip_longest(found, found[1:]):
        # "That" stands for something in "sort that out", but not in "that drawer".
        is_pronoun = term.text in _POINTERS and not (after and after.kind in _NOUNS)
        if is_pronoun or term.text in _POINTS_BACK or term.kind in _THINGS:
            return term.kind not in _THINGS
    return True


def _is_personal(found: Sequence[Term]) -> bool:
    outline = (
        "@" + "'s" * term.text.endswith("'s") if term.kind in _PERSONS else term.text
        for term in found
    )
    return _PERSONAL.search(" ".join(outline)) is not None


def _numbers(found: Sequence[Term]) -> tuple[bool, bool]:
    """Whether a number tells the time, and whether one is neither a time nor a count.

    Such a one may be a price, a dose or a code: "give the gardener fifty".
    """
    has_day = any(term.kind is Kind.TIME for term in found)
    has_clock = has_figure = False
    for is_number, run in groupby(range(len(found)), lambda i: found[i].kind is Kind.NUMBER):
        places = list(run)
        said = " ".join(found[place].text for place in places)
        if not is_number or said == "one":
            continue
        before = found[places[0] - 1] if places[0] else None
        after = found[places[-1] + 1] if places[-1] + 1 < len(found) else None
        counts = after is not None and (after.kind in _COUNTED or after.text in _ALSO_COUNTED)
        if _CLOCK.fullmatch(said):
            is_time = (
                before is None
                or before.kind is Kind.TIME
                or before.text.split()[-1] in _BEFORE_A_TIME
                or (before.text in ("is", "it's") and said.endswith(_QUARTERS) and has_day)
            )
            has_clock |= is_time
            has_figure |= not (is_time or counts)
        else:
            is_small = said in ("fifteen", "twenty", "thirty", "forty", "forty five") or (
                said.isdecimal() and len(said) <= 2
            )
            has_figure |= not (is_small and after and after.text in ("minutes", "mins", "people"))
    return has_clock, has_figure
