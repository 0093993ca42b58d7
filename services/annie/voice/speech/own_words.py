"""Knowing what she thought aloud when a microphone brings it back. It must not become memory."""

from collections import deque
from datetime import datetime, timedelta
from itertools import pairwise

from annie.core.clock import Clock
from annie.core.wire.heard import Turn
from annie.core.words import folded_words, sentences

_MOST_KEPT = 500
_CLOCKS_DIFFER_BY = timedelta(minutes=2)
_PLAYED_WITHIN = timedelta(minutes=15)
_FEWEST_PAIRS = 2
_SHARE = 0.5  # One misheard word spoils two pairs.


class OwnWords:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._said: deque[tuple[datetime, frozenset[int]]] = deque(maxlen=_MOST_KEPT)

    def note(self, text: str) -> None:
        self._said.append((self._clock.now(), _pairs(text)))

    def without(self, turn: Turn) -> Turn | None:
        """The rest of the turn, if it has any."""
        hers = [
            pairs
            for at, pairs in list(self._said)  # The spool's thread asks.
            if at - _CLOCKS_DIFFER_BY <= turn.said_at <= at + _PLAYED_WITHIN
        ]
        if not hers:
            return turn
        # A transcriber may run two of her sentences together.
        runs = [first | second for first, second in pairwise([frozenset[int](), *hers])]
        heard = sentences(turn.text)
        rest = [one for one in heard if not any(_is_from(_pairs(one), run) for run in runs)]
        if rest == heard:
            return turn
        return turn.model_copy(update={"text": " ".join(rest)}) if rest else None


def _pairs(text: str) -> frozenset[int]:
    return frozenset(map(hash, pairwise(folded_words(text))))


def _is_from(heard: frozenset[int], said: frozenset[int]) -> bool:
    return len(heard & said) >= max(_SHARE * len(heard), _FEWEST_PAIRS)
