"""Words that stand for something unnamed: "the plumber", "my sister", "a table for tonight"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from annie.core.words import folded_text, folded_words

SOMEONE = "someone"
"""Who "my" refers to, when a voice has no name."""

_MINE = re.compile(r"^(?:my|our)\b", re.IGNORECASE)
_POSSESSED = re.compile(r"(.+?)(?:['’]s|(?<=s)['’]) (.+)")
_ARTICLE = r"\b([Aa]n?|[Tt]he)"
_INDEFINITE = frozenset(("a", "an", "some", "another", "one"))
_DEFINITE = frozenset(("the", "that", "this", "those", "these"))
_BY_PRONOUN = frozenset(("your", "his", "her", "their", "its"))


@dataclass(frozen=True)
class Reference:
    noun: str
    whose: str | None = None
    """A name, or "my" for the owner."""
    is_passing: bool = False
    """Another conversation would mean another one by it: "a restaurant", "his sister"."""


@lru_cache(maxsize=20_000)
def parse_reference(words: str) -> Reference:
    if possessed := _POSSESSED.fullmatch(words):
        whose, noun = possessed.groups()
        return Reference(parse_reference(noun).noun, whose, is_passing=whose == SOMEONE)
    first, *rest = folded_words(words) or [words]
    if "for" in rest[1:]:  # What it is for is not what it is.
        rest = rest[: rest.index("for", 1)]
    noun = " ".join(rest)
    if rest and first in ("my", "our"):
        return Reference(noun, "my")
    if rest and first in _BY_PRONOUN:
        return Reference(noun, first, is_passing=True)
    if rest and first in _INDEFINITE | _DEFINITE:
        return Reference(noun, is_passing=first in _INDEFINITE)
    return Reference(" ".join([first, *rest]))


def with_article(words: str, quote: str) -> str:
    """Only the article tells "a restaurant", which is new, from "the restaurant"."""
    said = parse_reference(words)
    if said.whose or said.noun != folded_text(words):
        return words
    found = re.search(rf"{_ARTICLE}\s+(?:(?!{_ARTICLE}\b)\w+\s+){{0,2}}?{re.escape(words)}", quote)
    return f"{found[1].lower()} {words}"[:200] if found else words


def as_said_by(words: str, speaker: str | None) -> str:
    """From anyone but the owner, "my sister" is not the owner's."""
    return _MINE.sub(lambda _: f"{speaker or SOMEONE}'s", words)[:200]
