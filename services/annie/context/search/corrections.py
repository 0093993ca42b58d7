"""Whether one statement corrects another. Vectors cannot tell that from a repeat or an addition.

A false "that replaces" hides something true, so the later words must bring another value, or say
outright that something changed. The cues are English.
"""

import re
from difflib import SequenceMatcher
from enum import IntEnum
from itertools import pairwise

from annie.context.search.doubts import is_done_by_another
from annie.context.search.names import names_in
from annie.context.search.question import Question
from annie.context.search.traits import Trait, traits_of
from annie.core.wire.segments import Segment
from annie.core.words import FUNCTION_WORDS, fold, folded_text, folded_words


class Tie(IntEnum):
    """What shows two statements to be about one thing, weakest first."""

    GUESS = 0
    """They are alike and both answer, but share no word of the question."""
    SUBJECT = 1
    WORDS = 2
    """They share much of the question."""
    SENTENCE = 3


_MOVED_TO = re.compile(
    r"""\b(?:
        move[ds] | shift(?:ed|s) | switched | swapped | changed | pushed | bumped
        | (?:let's|\w+'ll)\ (?:move|shift|switch|change|push)
    )\ (?:\S+\ ){0,4}?(?:in)?to\b""",
    re.VERBOSE,
)
_OUTRIGHT = re.compile(
    r"\b(?:instead(?! of)|change of plans?|changed \w+ minds?|no longer|scratch that)\b"
)
_OF_A_VALUE = re.compile(
    r"""\b(?:
        (?:up|down|back|forward|(?:extend|increas|rais|lower|reduc|drop|cut)\w*)\ (?:\S+\ ){0,3}?to
        | changed? | shifted | postponed | rescheduled | delayed | cancell?ed | instead | correction
        | revised | updated | final | (?:reset|scrap|scrapped)\ (?:the|it|that|my)
        | put\ (?:back|off) | brought\ forward | after\ all | make\ (?:it|that)
    )\b""",
    re.VERBOSE,
)
# Anywhere else, "now" is mostly a filler.
_IN_PASSING = re.compile(
    r"(?:\bis|\bare|'s|'re) now\b|\w now(?:[,.!]|$| on\b)|\bthese days\b|^(?:\w+ )?actually\b"
)
_RULES_OUT = re.compile(r"\b(?:not|can't|cannot|won't|rather than)((?: \w+){1,3})")
_ADDS = frozenset(("also", "too", "another", "still"))
_FIRST_PERSON = frozenset(("i", "i'm", "i've", "my"))
_THIRD_PERSON = frozenset(("he", "him", "his", "she", "her", "it", "they", "them", "their"))
_PLACE = re.compile(r"\b(?:in|at|on|under|behind|by|near|with|to|into) (?:the|my|our|your|a) (\w+)")
_HOUR = re.compile(r"\b\w+ (?:o'clock|[ap]m)\b")
_ASKS_WHERE = re.compile(r"\bwhere\b", re.IGNORECASE)
_SAME_FRAME = 0.65
_MEASURES = Trait.TIME | Trait.NUMBER


def says_otherwise(
    question: Question, new: Segment, old: Segment, preface: Segment | None, tie: Tie
) -> bool:
    now, before, asked = map(folded_words, (new.text, old.text, question.text))
    announced = now
    if preface and preface.speaker == new.speaker and preface.id != old.id:
        announced = folded_words(preface.text) + now
    if _is_another_one(asked, now, before) or _is_of_someone_else(question, before, announced):
        return False
    if is_done_by_another(" ".join(asked), new.text):
        return False
    if new.speaker != old.speaker and _speaks_of_own(now) & _speaks_of_own(before) & {*asked}:
        return False  # "My bike" is another bike in another mouth.
    held = [word for word in before if word not in asked and word not in FUNCTION_WORDS]
    added = [word for word in now if word not in (*before, *asked) and word not in FUNCTION_WORDS]
    dropped = [word for word in held if word not in now]
    brings = _values(question, new.text, added)
    if asked[:1] == ["who"] and not brings and not _OUTRIGHT.search(" ".join(announced)):
        return False  # Moving the dentist's appointment does not change who the dentist is.
    # "From Tuesday to Friday" keeps the old value, so with a cue it need not have been dropped.
    has_another = bool(brings & _values(question, old.text, held))
    is_outright = _is_outright(question, " ".join(announced))
    if has_another and (is_outright or _OF_A_VALUE.search(" ".join(announced))):
        return True
    is_plain = tie >= Tie.WORDS and bool(added and dropped) and not question.wants & _MEASURES
    if is_plain and is_outright:
        return True
    if tie == Tie.GUESS or not _ADDS.isdisjoint(now):
        return False
    is_hinted = _is_hinted(asked, new.text, held)
    is_restated = tie >= Tie.WORDS and (
        SequenceMatcher(None, now, before).ratio() >= _SAME_FRAME or _answers_flatly(asked, now)
    )
    if not has_another:
        return is_plain and is_restated and (is_hinted or tie == Tie.SENTENCE)
    return is_hinted or (is_restated and bool(brings & _values(question, old.text, dropped)))


def _answers_flatly(asked: list[str], now: list[str]) -> bool:
    """Where is the spare key? "The spare key is in the shed" turns the question round."""
    if asked[:1] != ["where"] or asked[1:2] not in (["is"], ["are"]):
        return False
    turned = [*asked[2:], asked[1]]
    return now[: len(turned)] == turned


def _is_outright(question: Question, said: str) -> bool:
    """Moving two chairs to the garden does not change how many there are."""
    moved = _MOVED_TO.search(said)
    if moved and (not question.wants & _MEASURES or traits_of(said[moved.end() :]) & _MEASURES):
        return True
    return bool(_OUTRIGHT.search(said))


def _is_hinted(asked: list[str], text: str, held: list[str]) -> bool:
    """By "now", by "the new code", or by ruling out something said before."""
    said, now = fold(text).strip(), folded_words(text)
    is_new = any(word == "new" and thing in asked for word, thing in pairwise(now))
    rules_out = _RULES_OUT.search(said)
    return bool(
        _IN_PASSING.search(said)
        or (is_new and "a new " not in said)
        or (rules_out and {*held} & {*rules_out[1].split()})
    )


def _values(question: Question, text: str, words: list[str]) -> int:
    """Which of the kinds of thing asked for are among these words of the text."""
    named = {word for name in names_in(text) for word in folded_words(name)}
    if _ASKS_WHERE.search(question.text):
        named.update(_PLACE.findall(folded_text(text)))
    is_named = any(not traits_of(word) & _MEASURES for word in named.intersection(words))
    said = " ".join(words)
    measures = (
        traits_of(_HOUR.sub("", said) if question.wants == Trait.NUMBER else said) & _MEASURES
    )
    if measures and question.wants & Trait.TIME:
        measures = _MEASURES  # "Four thirty" is a time.
    is_open = not question.wants or question.text.lower().startswith("which")
    wanted = question.wants | (Trait.NUMBER | Trait.NAME if is_open else 0)
    return wanted & (measures | (Trait.NAME if is_named else 0))


def _is_another_one(asked: list[str], now: list[str], before: list[str]) -> bool:
    """The swimming lesson is asked about, and this is the violin lesson."""
    known = FUNCTION_WORDS.union(asked, before, ["new"])
    subject = {*asked[asked.index("the") :][:3]} - FUNCTION_WORDS if "the" in asked else set()
    if subject & {*before} and not subject & {*now} and now[:1] == ["the"]:
        # "The pool has changed its hours", though not "The hospital has moved it to Friday".
        return known.isdisjoint(now[1:2]) and "it to" not in " ".join(now)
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
