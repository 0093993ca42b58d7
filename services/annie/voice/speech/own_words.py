"""Knowing what she thought aloud when a microphone brings it back. It must not become memory.

She muses on what was said, and people answer her in her own words. So a sentence is hers only if it
is nearly all of one of hers, or a long stretch of one.
"""

from collections import deque
from datetime import datetime, timedelta
from difflib import SequenceMatcher
from itertools import pairwise

from annie.core.clock import Clock
from annie.core.wire.heard import Turn
from annie.core.words import folded_words, sentences

Words = tuple[int, ...]
"""Hashes, so that what is forgotten is not held here."""

_MOST_KEPT = 500
_CLOCKS_DIFFER_BY = timedelta(minutes=2)
_PLAYED_WITHIN = timedelta(minutes=15)
_FEWEST_WORDS = 4
_LONG_STRETCH = 7
_AS_TRANSCRIBED = 0.8


class OwnWords:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._said: deque[tuple[datetime, Words]] = deque(maxlen=_MOST_KEPT)

    def note(self, text: str) -> None:
        self._said.extend((self._clock.now(), _words(one)) for one in sentences(text))

    def may_be_heard(self) -> bool:
        return any(self._clock.now() <= at + _PLAYED_WITHIN for at, _ in list(self._said))

    def without(self, turn: Turn) -> Turn | None:
        """The rest of the turn, if it has any."""
        hers = [
            words
            for at, words in list(self._said)  # The spool's thread asks.
            if at - _CLOCKS_DIFFER_BY <= turn.said_at <= at + _PLAYED_WITHIN
        ]
        if not hers:
            return turn
        # A transcriber may run two of her sentences together.
        runs = [*hers, *(first + second for first, second in pairwise(hers))]
        heard = sentences(turn.text)
        rest = [one for one in heard if not _is_from(_words(one), runs, bool(turn.is_owner))]
        if rest == heard:
            return turn
        return turn.model_copy(update={"text": " ".join(rest)}) if rest else None


def _words(text: str) -> Words:
    return tuple(map(hash, folded_words(text)))


def _is_from(heard: Words, runs: list[Words], is_owner: bool) -> bool:
    """What is taken for the owner's voice must match exactly, and at length."""
    share = 1 if is_owner else _AS_TRANSCRIBED
    if len(heard) < (_LONG_STRETCH if is_owner else _FEWEST_WORDS):
        return False
    for said in runs:
        if sum(word in said for word in heard) < share * len(heard):
            continue
        *blocks, _ = SequenceMatcher(None, heard, said, autojunk=False).get_matching_blocks()
        matched = sum(block.size for block in blocks)
        stretch = blocks[-1].b + blocks[-1].size - blocks[0].b
        if matched >= share * max(len(heard), stretch if matched >= _LONG_STRETCH else len(said)):
            return True
    return False
