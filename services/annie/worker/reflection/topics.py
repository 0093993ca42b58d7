"""What a conversation kept coming back to, for a day on which no one moment stood out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from annie.core.household.lexicon import Kind, terms
from annie.core.prose.tact import is_sayable
from annie.core.words import FUNCTION_WORDS, folded_words
from annie.worker.reflection.talks import Talk

# With no parser, a noun phrase is known by its article and by the small word or pause after it.
_PHRASE = re.compile(
    r"\b(?:[Tt]he|[Mm]y|[Oo]ur|[Yy]our) ([a-z]{3,}(?: [a-z]{3,})??)"
    r"(?=[,.!?]|$| (?:is|are|was|were|has|for|to|on|in|at|and|by|from|with)\b)"
)
_THINGS = frozenset({Kind.GOOD, Kind.HOME, Kind.COMMON, Kind.WORK})
_FEWEST_TURNS = 2


@dataclass(frozen=True)
class Topic:
    phrase: str
    at: datetime
    segment: str


def topic_of(talks: Sequence[Talk], *, is_weekend: bool) -> Topic | None:
    scored: list[tuple[int, Topic]] = []
    for talk in talks:
        if talk.is_hard or talk.is_guarded:
            continue
        turns = [turn for place, turn in enumerate(talk.turns) if talk.is_open(place)]
        mentions = Counter(word for turn in turns for word in set(folded_words(turn.text)))
        for turn in turns:
            if talk.has_broadcast and not turn.is_owner:
                continue
            for phrase in _PHRASE.findall(turn.text):
                words = phrase.split()
                count = min(mentions[word] for word in words)
                if count >= _FEWEST_TURNS and _is_telling(phrase, is_weekend):
                    scored.append((count * len(phrase), Topic(phrase, turn.said_at, turn.id)))
    return max(scored, key=lambda one: one[0])[1] if scored else None


def _is_telling(phrase: str, is_weekend: bool) -> bool:
    """A lone unknown noun is as often "the life" as "the allotment"."""
    words, kind = phrase.split(), terms(phrase)[-1].kind
    is_concrete = kind in _THINGS or (kind is Kind.UNKNOWN and len(words) > 1)
    is_whole = FUNCTION_WORDS.isdisjoint(words) and terms(phrase)[0].kind is not Kind.PLAIN
    return is_concrete and is_whole and is_sayable(phrase, is_weekend=is_weekend)
