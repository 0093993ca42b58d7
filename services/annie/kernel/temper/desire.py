"""How much she wants to reach out, and how much is enough."""

import math
import random
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise

from annie.core.wire.temper import Reason

BUMPS: dict[Reason, float] = {"open_loop": 0.2, "association": 0.15, "article": 0.1}
_MOST_BUMPED = 0.35
_THRESHOLDS = 0.6, 0.85
_FROM_TIME_ALONE = 0.8
_GROWS_OVER = timedelta(hours=6)
_WHEN_AWAY = 0.75
_THROUGH_THE_DAY = (
    *((0, 0.1), (6, 0.1), (7, 0.7), (8.5, 1.0), (10, 1.0), (11.5, 0.6)),
    *((16, 0.6), (17.5, 1.0), (19, 1.0), (21, 0.5), (22, 0.1), (24, 0.1)),
)
"""Hours, and the share of her desire that is felt at each."""


def desire(now: datetime, contact_at: datetime, bump: float, *, is_away: bool = False) -> float:
    """`now` is in the owner's zone."""
    apart = max(now.timestamp() - contact_at.timestamp(), 0)
    grown = _FROM_TIME_ALONE * (1 - math.exp(-apart / _GROWS_OVER.total_seconds()))
    return min(grown + bump, 1) * _share(now) * (_WHEN_AWAY if is_away else 1)


def bumped(bump: float, reasons: Iterable[Reason]) -> float:
    return min(bump + sum(BUMPS[reason] for reason in reasons), _MOST_BUMPED)


def threshold(seed: str) -> float:
    return random.Random(seed).uniform(*_THRESHOLDS)


def _share(now: datetime) -> float:
    hour = now.hour + now.minute / 60
    (start, low), (end, high) = next(one for one in pairwise(_THROUGH_THE_DAY) if hour < one[1][0])
    return low + (high - low) * (hour - start) / (end - start)
