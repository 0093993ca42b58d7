"""The trust profile: arithmetic over signals, and nothing where there are too few."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from annie.core.wire.trust import Dimension, Rating, Signal, Trend

RATED = timedelta(days=90)
FEWEST = 5

_LATELY = timedelta(days=14)
_A_CHANGE = 0.1
_ABOUT: dict[Dimension, str] = {
    "accuracy": "Whether what I hear and answer is right",
    "judgment": "Whether you agree with what I propose",
    "sensitivity": "Whether what I say, and when, is welcome",
    "proactiveness": "Whether what I bring up myself is of use",
    "autonomy": "Whether what I do alone turns out well",
    "confidentiality": "Whether I keep private things private",
    "continuity": "Whether I remember, and follow through",
}


def ratings_of(signals: Sequence[Signal], now: datetime) -> list[Rating]:
    return [
        _rating(dimension, [one for one in signals if one.dimension == dimension], now)
        for dimension in _ABOUT
    ]


def _rating(dimension: Dimension, signals: Sequence[Signal], now: datetime) -> Rating:
    good = sum(one.is_good for one in signals)
    return Rating(
        dimension=dimension,
        about=_ABOUT[dimension],
        score=_score(signals),
        trend=_trend(signals, now - _LATELY),
        count=len(signals),
        good=good,
        bad=len(signals) - good,
    )


def _score(signals: Sequence[Signal]) -> float | None:
    if len(signals) < FEWEST:
        return None
    good = sum(one.weight for one in signals if one.is_good)
    return round(good / sum(one.weight for one in signals), 2)


def _trend(signals: Sequence[Signal], cut: datetime) -> Trend | None:
    before = _score([one for one in signals if one.at < cut])
    lately = _score([one for one in signals if one.at >= cut])
    if before is None or lately is None:
        return None
    if abs(round(lately - before, 2)) < _A_CHANGE:
        return "steady"
    return "rising" if lately > before else "falling"
