"""Four numbers that events push, and that time brings back."""

import re
from collections.abc import Iterable
from datetime import timedelta

from annie.core.wire.temper import Feeling, Stir

BASELINE = Feeling()
_HALF_LIFE = timedelta(hours=3)
_MOST_AT_ONCE = 0.6
_NOTICEABLE, _STRONG = 0.1, 0.22
# Below the baseline and above it: how she is, and how she should sound.
_WORDS = {
    "warmth": (("reserved", "plainer"), ("warm", "warmer")),
    "energy": (("quiet", "calmer"), ("lively", "brisker")),
    "concern": (("at ease", "easier"), ("concerned", "gentler")),
    "playfulness": (("serious", "more serious"), ("playful", "lighter")),
}
_THANKS = re.compile(r"(?i)(?<!no )(?<!no, )\b(?:thanks|thank you|well done|good (?:job|catch))\b")
_LAUGHTER = re.compile(r"(?i)\b(?:(?:ha){2,}h?|(?:he){2,}|lol)\b|[😂🤣😄😆]")


def drifted(feeling: Feeling, elapsed: timedelta) -> Feeling:
    left = 0.5 ** max(elapsed / _HALF_LIFE, 0)
    return Feeling(
        **{name: rest + (getattr(feeling, name) - rest) * left for name, rest in BASELINE}
    )


def stirred(feeling: Feeling, stirs: Iterable[Stir]) -> Feeling:
    """A push takes its share of the room that is left, so no run of events reaches an end."""
    levels, pushes = dict(feeling), list(stirs)
    for name, level in levels.items():
        push = max(-_MOST_AT_ONCE, min(sum(getattr(one, name) for one in pushes), _MOST_AT_ONCE))
        levels[name] = level + push * (1 - level if push > 0 else level)
    return Feeling(**levels)


def stir_of_message(text: str) -> Stir:
    """What the owner writes to her. Silence has no stir: being left alone never hurts."""
    return Stir(
        warmth=0.2 if _THANKS.search(text) else 0.03,
        energy=0.02,
        playfulness=0.2 if _LAUGHTER.search(text) else 0,
    )


def in_words(feeling: Feeling) -> str:
    return (
        " and ".join(
            "a little " * (abs(away) < _STRONG) + _WORDS[name][away > 0][0]
            for name, away in _furthest(feeling)
        ).replace("a little at ease", "at ease")
        or "steady"
    )


def tone_for(feeling: Feeling) -> str | None:
    """None at the baseline, where her identity says all that is needed."""
    manners = " and ".join(_WORDS[name][away > 0][1] for name, away in _furthest(feeling))
    return f"(Sound a little {manners} than usual. Do not say why.)" if manners else None


def _furthest(feeling: Feeling) -> list[tuple[str, float]]:
    aways = [(name, getattr(feeling, name) - rest) for name, rest in BASELINE]
    noticeable = (one for one in aways if abs(one[1]) >= _NOTICEABLE)
    return sorted(noticeable, key=lambda one: -abs(one[1]))[:2]
