"""When the owner sounds better or worse than at other times, beyond what chance would give."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from statistics import NormalDist, fmean

from annie.core.voices import short_name
from annie.core.wire.habits import DAY_NAMES
from annie.core.wire.mood import Aspect, Moment, MoodPattern, Quote

FEWEST_DAYS = 5

Circumstance = tuple[Aspect, str]
Days = list[list[float]]
"""The valences of each day's moments."""

_LEAST_DIFFERENCE = 0.3
_FALSE_ALARMS = 0.05
"""The chance that noise gives any pattern at all, shared among all that are tried."""
_EXAMPLES = 2
_PARTS = ((5, "night"), (12, "morning"), (17, "afternoon"), (22, "evening"), (24, "night"))


def find_patterns(
    moments: Sequence[Moment], activities: Mapping[date, Iterable[str]]
) -> list[MoodPattern]:
    """The strongest first. However much is said in a day, it is one observation."""
    met = [_circumstances(moment, activities) for moment in moments]
    trials = []
    for circumstance in sorted(set().union(*met)):
        within = [one for one, its in zip(moments, met, strict=True) if circumstance in its]
        if len(inside := _by_day(within)) < FEWEST_DAYS:
            continue
        others = _by_day(
            one for one, its in zip(moments, met, strict=True) if circumstance not in its
        )
        if len(others) >= FEWEST_DAYS:
            trials.append((circumstance, within, inside, others))
    found = [
        _pattern(circumstance, within, len(inside), _level(inside) - _level(others))
        for circumstance, within, inside, others in trials
        if _differ(inside, others, _FALSE_ALARMS / len(trials))
    ]
    return sorted(found, key=lambda pattern: -abs(pattern.difference))


def _circumstances(moment: Moment, activities: Mapping[date, Iterable[str]]) -> set[Circumstance]:
    at = moment.said_at
    met: set[Circumstance] = {
        ("weekday", DAY_NAMES[at.weekday()]),
        ("part_of_day", next(part for until, part in _PARTS if at.hour < until)),
    }
    met.update(("company", name) for name in moment.company)
    met.update(("activity", activity) for activity in activities.get(at.date(), ()))
    return met


def _by_day(moments: Iterable[Moment]) -> Days:
    days = defaultdict(list)
    for moment in moments:
        days[moment.said_at.date()].append(moment.valence)
    return list(days.values())


def _level(days: Days) -> float:
    return fmean(map(fmean, days))


def _differ(inside: Days, others: Days, chance: float) -> bool:
    """A z-test that takes each day to be as noisy as a single remark, which it often is."""
    middle = _level(inside + others)
    variance = _level([[(valence - middle) ** 2 for valence in day] for day in inside + others])
    by_chance = math.sqrt(variance * (1 / len(inside) + 1 / len(others)))
    needed = max(_LEAST_DIFFERENCE, by_chance * NormalDist().inv_cdf(1 - chance / 2))
    return abs(_level(inside) - _level(others)) >= needed


def _pattern(
    circumstance: Circumstance, moments: list[Moment], days: int, difference: float
) -> MoodPattern:
    aspect, name = circumstance
    then = {
        "weekday": f"on {name}s than on other days",
        "part_of_day": f"{'at night' if name == 'night' else f'in the {name}'} than at other times",
        "company": f"with {short_name(name)} than at other times",
        "activity": f"on days when you {name} than on other days",
    }[aspect]
    is_higher = difference > 0
    telling = sorted(moments, key=lambda one: one.valence, reverse=is_higher)[:_EXAMPLES]
    return MoodPattern(
        aspect=aspect,
        name=name,
        direction="higher" if is_higher else "lower",
        days=days,
        difference=round(difference, 2),
        text=f"You have sounded {'brighter' if is_higher else 'lower'} {then}, over {days} days.",
        examples=[Quote(**dict(moment)) for moment in telling],
    )
