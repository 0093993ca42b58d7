"""Reasons to hedge that only a result's own words can show. The cues are English."""

import re

from annie.context.search.names import names_in, sound
from annie.context.search.question import Question
from annie.context.search.traits import Trait, traits_of
from annie.core.wire.segments import Segment
from annie.core.words import FUNCTION_WORDS, folded_text, folded_words, sentences

_OWNED = re.compile(r"\b(?:my|our|(\w+)'s) (?=(\w+))")
_WANTS_A_NAME = re.compile(r"\bwhich (?!of\b)(\w+)|\b(?:names?|called)\b")
_DOES = re.compile(r"\b(?:do|does|did|am|is|was) (?P<who>(?!(?:my|our|the|an?) )\w+) (?P<deed>\w+)")
_ROOT = 5
"""Letters that stand for a word in any of its forms."""


def casts_doubt(question: Question, segment: Segment) -> bool:
    asked = folded_words(question.text)
    return (
        _is_anothers(" ".join(asked), segment.text)
        or is_done_by_another(" ".join(asked), segment.text)
        or _lacks_the_name(question, asked, segment.text)
        or _only_asks(question, asked, segment)
    )


def _is_anothers(asked: str, text: str) -> bool:
    """My birthday is not my sister's birthday."""
    for _, thing in _OWNED.findall(asked):
        said = _OWNED.findall(folded_text(text))
        owners = [owner for owner, owned in said if owned == thing]
        if owners and not any(one in asked or f"{one}'s" in FUNCTION_WORDS for one in owners):
            return True
    return False


def is_done_by_another(asked: str, text: str) -> bool:
    """Where I live is not where my sister lives."""
    if not (found := _DOES.search(asked)) or found["deed"] in FUNCTION_WORDS:
        return False
    deed = re.escape(found["deed"][: _ROOT - 1])
    said = (folded_words(sentence) for sentence in sentences(text))
    telling = [" ".join(words) for words in said if any(re.match(deed, word) for word in words)]
    theirs = re.compile(rf"\b(?:my|our|his|her) \w+(?:'s)? (?:\w+ ){{0,2}}{deed}")
    oneself = re.compile(rf"\b(?:i|we|me|{found['who']})\b")
    return bool(telling) and all(theirs.search(one) and not oneself.search(one) for one in telling)


def _lacks_the_name(question: Question, asked: list[str], text: str) -> bool:
    """A college is asked for, and this neither speaks of one nor names anything new."""
    wanted = _WANTS_A_NAME.search(" ".join(asked))
    if not wanted or question.wants != Trait.NAME or traits_of(text) & Trait.UNCASED:
        return False
    kinds = {wanted[1][:_ROOT]} if wanted[1] else {"name", "named", "names", "calle"}
    if kinds & {word[:_ROOT] for word in folded_words(text)} or not text.isascii():
        return False
    known = {sound(word.removesuffix("'s")) for word in asked}
    return all(sound(name) in known for name in names_in(text))


def _only_asks(question: Question, asked: list[str], segment: Segment) -> bool:
    """The person asked about says these words to someone else, and about them."""
    speaker = folded_words(segment.speaker or "")
    if question.wants_remarks or not {word.removesuffix("'s") for word in asked} & {*speaker}:
        return False
    roots = {word[:_ROOT] for word in asked if word not in FUNCTION_WORDS}
    to_them: set[str] = set()
    otherwise: set[str] = set()
    for sentence in sentences(segment.text):
        traits = traits_of(sentence)
        is_theirs = traits & Trait.LISTENER and (traits & Trait.ASKS or not traits & Trait.SELF)
        found = roots.intersection(word[:_ROOT] for word in folded_words(sentence))
        (to_them if is_theirs else otherwise).update(found)
    return len(to_them - otherwise) > len(otherwise)
