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
# She muses on what the owner said, so what is taken for their voice must match hers exactly.
_FEWEST_PAIRS_AS_OWNER = 6


class OwnWords:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._said: deque[tuple[datetime, frozenset[int]]] = deque(maxlen=_MOST_KEPT)

    def note(self, text: str) -> None:
        self._said.append((self._clock.now(), _pairs(text)))

    def may_be_heard(self) -> bool:
        return any(self._clock.now() <= at + _PLAYED_WITHIN for at, _ in list(self._said))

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
        is_owner = bool(turn.is_owner)
        rest = [s for s in heard if not any(_is_from(_pairs(s), run, is_owner) for run in runs)]
        if rest == heard:
            return turn
        return turn.model_copy(update={"text": " ".join(rest)}) if rest else None


def _pairs(text: str) -> frozenset[int]:
    return frozenset(map(hash, pairwise(folded_words(text))))


def _is_from(heard: frozenset[int], said: frozenset[int], is_owner: bool) -> bool:
    if is_owner:
        return heard <= said and len(heard) >= _FEWEST_PAIRS_AS_OWNER
    return len(heard & said) >= max(_SHARE * len(heard), _FEWEST_PAIRS)
