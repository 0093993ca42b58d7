"""A day's mood as a Gaussian process: a level for the day, and swings that fade within hours.

Each half hour's words and voice are a noisy look at it. Talk that shows no mood is no look at all,
so it never narrows the estimate. `tanh` brings the result between -1 and 1.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from statistics import NormalDist, fmean

import numpy as np

from annie.context.mood.reader import Reading
from annie.core.wire.mood import Estimate, MoodPoint

CLEAR = 0.6
"""The valence from which words may be quoted as a moment."""
LEANS = 0.15
"""The valence from which they may be offered as a guess, when nothing was clear."""

_DAY_SPREAD, _SWING_SPREAD = 0.35, 0.5
_SWING_SECONDS = 2 * 3600
_WORD_NOISE = 1.1
_SHARED_NOISE = 0.3  # One grumble in ten sentences is not ten observations.
_MISREAD = 0.01  # Of plain turns. In hours of talk, these would add up to a mood.
_FLAT, _FLAT_TURNS, _FLAT_WEIGHT = -1.0, 3, 0.25
_EVEN_WITHIN = math.atanh(0.2)
_QUANTILES = np.array([NormalDist().inv_cdf(share / 100) for share in range(1, 100)])


@dataclass(frozen=True, slots=True)
class Turn:
    segment: str
    said_at: datetime
    """In the owner's zone."""
    reading: Reading
    liveliness: float | None = None

    @property
    def weight(self) -> float:
        """A voice says how strongly something is felt, and not whether it is good."""
        raised = min(max(self.liveliness or 0, 0), 2)
        return abs(self.reading.valence) * (1 + raised / 4) if self.reading.shows else 0


@dataclass(frozen=True)
class Arc:
    points: list[MoodPoint]
    overall: NormalDist
    """The mean over the half hours that were heard, before `tanh`."""
    heights: dict[str, float]
    """For each clear moment, its own weight and the arc there together. It keeps its sign."""


def arc_of(turns: Sequence[Turn]) -> Arc:
    """`turns` are one day's, oldest first, and at least one."""
    slots = [(at, list(some)) for at, some in groupby(turns, _half_hour)]
    seconds = np.array([at.timestamp() for at, _ in slots])
    apart = abs(seconds[:, None] - seconds)
    prior = _DAY_SPREAD**2 + _SWING_SPREAD**2 * np.exp(-apart / _SWING_SECONDS)
    seen, precision = np.array([_look(some) for _, some in slots]).T
    covariance = np.linalg.solve(np.eye(len(slots)) + prior * precision, prior)
    means = covariance @ (seen * precision)
    points = [
        MoodPoint(
            at=at.astimezone(some[0].said_at.tzinfo),
            turns=len(some),
            energy=round(fmean(voices), 2) if (voices := _voices(some)) else None,
            **dict(estimate(NormalDist(mean, math.sqrt(variance)))),
        )
        for (at, some), mean, variance in zip(slots, means, covariance.diagonal(), strict=True)
    ]
    heights = {
        turn.segment: point.mean / 2 + math.copysign(turn.weight, turn.reading.valence)
        for point, (_, some) in zip(points, slots, strict=True)
        for turn in some
        if abs(turn.reading.valence) >= CLEAR
    }
    return Arc(points, NormalDist(means.mean(), math.sqrt(covariance.mean())), heights)


def over_days(days: Sequence[NormalDist]) -> NormalDist:
    """Days are not independent: what is unknown of one may hold for them all."""
    variance = fmean(day.variance for day in days) * (1 + 1 / len(days)) / 2
    return NormalDist(fmean(day.mean for day in days), math.sqrt(variance))


def estimate(mood: NormalDist) -> Estimate:
    low, high = round(mood.cdf(-_EVEN_WITHIN), 3), round(1 - mood.cdf(_EVEN_WITHIN), 3)
    return Estimate(
        mean=round(float(np.tanh(mood.mean + mood.stdev * _QUANTILES).mean()), 3) + 0,
        lower=round(math.tanh(mood.inv_cdf(0.1)), 3),
        upper=round(math.tanh(mood.inv_cdf(0.9)), 3),
        low=low,
        even=round(1 - low - high, 3),
        high=high,
    )


def _half_hour(turn: Turn) -> datetime:
    """In UTC, which tells apart the two of an hour that the clocks repeat."""
    at = turn.said_at
    return at.replace(minute=at.minute // 30 * 30, second=0, microsecond=0).astimezone(UTC)


def _voices(turns: Sequence[Turn]) -> list[float]:
    return [turn.liveliness for turn in turns if turn.liveliness is not None]


def _look(turns: Sequence[Turn]) -> tuple[float, float]:
    """What these turns show, and the precision that they show it with."""
    signs = [(math.copysign(1, turn.reading.valence), turn.weight) for turn in turns]
    telling = max(sum(weight for _, weight in signs) - _MISREAD * len(turns), 0)
    signs *= telling > 0
    if len(voices := _voices(turns)) >= _FLAT_TURNS and fmean(voices) <= _FLAT:
        signs.append((-0.5, _FLAT_WEIGHT))
        telling += _FLAT_WEIGHT
    if not telling:
        return 0, 0
    seen = fmean([sign for sign, _ in signs], [weight for _, weight in signs])
    return seen, 1 / (_WORD_NOISE**2 / telling + _SHARED_NOISE**2)
