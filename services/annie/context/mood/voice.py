"""How lively the owner's voice was, beside their own usual one on the same microphone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

USUAL_OVER = timedelta(days=28)

_FEWEST_TURNS = 30
_SPREAD_OF_MEDIAN = 1.4826
# Log pace, log pitch and decibels: a smaller difference than this is the measuring, not the voice.
_LEAST_SPREAD = np.array([0.08, 0.04, 1.5])


@dataclass(frozen=True, slots=True)
class Sounded:
    segment: str
    said_at: datetime
    """In the owner's zone."""
    source: str
    pace: float
    pitch: float
    energy: float


def liveliness(turns: Sequence[Sounded], since: datetime) -> dict[str, float]:
    """In usual spreads, for each turn from `since` on. Its own day is no part of the baseline."""
    by_source = defaultdict(list)
    for turn in turns:
        by_source[turn.source].append(turn)
    found: dict[str, float] = {}
    for some in by_source.values():
        measures = np.array([(turn.pace, turn.pitch, turn.energy) for turn in some], float)
        measures[:, :2] = np.log(measures[:, :2].clip(1))
        days = np.array([turn.said_at.toordinal() for turn in some])
        for day in np.unique(days[days >= since.toordinal()]):
            usual = measures[(days < day) & (days >= day - USUAL_OVER.days)]
            if len(usual) < _FEWEST_TURNS:
                continue
            middle = np.median(usual, axis=0)
            spread = _SPREAD_OF_MEDIAN * np.median(abs(usual - middle), axis=0)
            scores = (measures[days == day] - middle) / np.maximum(spread, _LEAST_SPREAD)
            ids = [some[place].segment for place in np.flatnonzero(days == day)]
            found.update(zip(ids, scores.clip(-3, 3).mean(axis=1).tolist(), strict=True))
    return found
