"""Whether one statement corrects another. Vectors cannot tell that from a repeat or an addition.

A false "that replaces" hides something true, so the later words must bring another value, or say
outright that something changed. The cues are English.
"""

import re
from difflib import SequenceMatcher
from enum import IntEnum
from itertools import pairwise

from annie.context.search.names import names_in
from annie.context.search.question import Question
from annie.context.search.traits import Trait, traits_of
from annie.core.wire.segments import Segment
from annie.core.words import FUNCTION_WORDS, folded_words


class Tie(IntEnum):
    """What shows two statements to be about one thing, weakest first."""

    GUESS = 0
    """They are alike and both answer, but share no word of the question."""
    SUBJECT = 1
    WORDS = 2
    """They share much of the question."""
    SENTENCE = 3


_OUTRIGHT = re.compile(
    r"""\b(?:
        (?:move[ds]|shift(?:ed|s)|switched|swapped|changed|pushed|bumped
           |(?:let's|\w+'ll)\ (?:move|shift|switch|change|push))\ (?:\S+\ ){0,4}?to
        | instead(?!\ of) | change\ of\ plans? | changed\ \w+\ minds? | no\ longer | scratch\ that
    )\b""",
    re.VERBOSE,
)
_OF_A_VALUE = re.compile(
    r"""\b(?:
        (?:up|down|back|forward|(?:extend|increas|rais|lower|reduc|drop|cut)\w*)\ (?:\S+\ ){0,3}?to
        | changed? | shifted | postponed | rescheduled | delayed | cancell?ed | instead | correction
        | revised | updated | final | after\ all | make\ (?:it|that)
    )\b""",
    re.VERBOSE,
)
_IN_PASSING = re.compile(r"\b(?:now|new|these days)\b|^(?:\w+ )?(?:actually|sorry)\b")
# "Moved from Tuesday to Friday" has the old value in it too.
_SETS_ASIDE = re.compile(r"\b(?:from|not|left|instead of|rather than)\b|n't\b")
_ADDS = frozenset(("also", "too", "another", "still"))
_FIRST_PERSON = frozenset(("i", "i'm", "i've", "my"))
_THIRD_PERSON = frozenset(("he", "him", "his", "she", "her", "it", "they", "them", "their"))
_PLACE = re.compile(r"\b(?:in|at|on|under|behind|by|near|with|to) (?:the|my|our|your|a) (\w+)")
_HOUR = re.compile(r"\w+ (?:o'clock|[ap]m)\b")
_ASKS_WHERE = re.compile(r"\bwhere\b", re.IGNORECASE)
_SAME_FRAME = 0.65
_MEASURES = Trait.TIME | Trait.NUMBER


def says_otherwise(
    question: Question, new: Segment, old: Segment, preface: Segment | None, tie: Tie
) -> bool:
    now, before, asked = map(folded_words, (new.text, old.text, question.text))
    added, dropped = (
        [word for word in these if word not in (*those, *asked) and word not in FUNCTION_WORDS]
        for these, those in ((now, before), (before, now))
    )
    said = " ".join(now)
    if _SETS_ASIDE.search(said):
        dropped = [word for word in before if word not in asked and word not in FUNCTION_WORDS]
    if not (added and dropped) or _is_another_one(asked, now, before):
        return False
    if new.speaker != old.speaker and _speaks_of_own(now) & _speaks_of_own(before) & {*asked}:
        return False  # "My bike" is another bike in another mouth.
    announced = said
    if preface and preface.speaker == new.speaker and preface.id != old.id:
        announced = f"{' '.join(folded_words(preface.text))}. {said}"
    if _is_of_someone_else(question, before, announced.replace(".", "").split()):
        return False
    is_outright = bool(_OUTRIGHT.search(announced))
    is_restated = tie >= Tie.WORDS and SequenceMatcher(None, now, before).ratio() >= _SAME_FRAME
    is_restated &= _ADDS.isdisjoint(now)
    if not _has_another_value(question, new.text, old.text, added, dropped):
        is_plain = tie >= Tie.WORDS and not question.wants & _MEASURES
        is_recast = is_restated and (tie == Tie.SENTENCE or bool(_IN_PASSING.search(said)))
        return is_plain and (is_outright or is_recast)
    if is_outright or is_restated or _OF_A_VALUE.search(announced):
        return True
    if tie == Tie.SENTENCE and question.wants & _MEASURES:
        return _ADDS.isdisjoint(now)
    return tie >= Tie.SUBJECT and bool(_IN_PASSING.search(said)) and _ADDS.isdisjoint(now)


def _has_another_value(
    question: Question, new: str, old: str, added: list[str], dropped: list[str]
) -> bool:
    """Each has something of the kind asked for that the other lacks."""

    def kinds(text: str, only_here: list[str]) -> int:
        named = {word for name in names_in(text) for word in folded_words(name)}
        if _ASKS_WHERE.search(question.text):
            named.update(_PLACE.findall(" ".join(folded_words(text))))
        is_named = any(not traits_of(word) & _MEASURES for word in named.intersection(only_here))
        values = " ".join(only_here)
        if question.wants == Trait.NUMBER:
            values = _HOUR.sub("", values)
        measures = traits_of(values) & _MEASURES
        if measures and question.wants & Trait.TIME:
            measures = _MEASURES  # "Four thirty" is a time.
        return measures | (Trait.NAME if is_named else 0)

    wanted = question.wants or Trait.NUMBER | Trait.NAME
    return bool(wanted & kinds(new, added) & kinds(old, dropped))


def _is_another_one(asked: list[str], now: list[str], before: list[str]) -> bool:
    """The swimming lesson is asked about, and this is the violin lesson."""
    known = FUNCTION_WORDS.union(asked, before, ["new"])
    things = {thing for kind, thing in pairwise(asked) if kind not in FUNCTION_WORDS.union(now)}
    return any(
        thing in things - FUNCTION_WORDS and kind not in known for kind, thing in pairwise(now)
    )


def _is_of_someone_else(question: Question, before: list[str], now: list[str]) -> bool:
    """Omar is asked about and was spoken of, but now there is neither his name nor a "he"."""
    names = (word for name in names_in(question.text) for word in folded_words(name))
    then, since = ({word.partition("'")[0] for word in words} for words in (before, now))
    is_dropped = any(name in then - since and not traits_of(name) & Trait.TIME for name in names)
    return is_dropped and since.isdisjoint(_THIRD_PERSON)


def _speaks_of_own(words: list[str]) -> set[str]:
    return {thing for owner, thing in pairwise(words) if owner in _FIRST_PERSON} - FUNCTION_WORDS
