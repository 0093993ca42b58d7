"""What she perceives, and the one picture that she forms of it."""

from collections.abc import Awaitable, Callable, Sequence, Set
from dataclasses import dataclass, field

from annie.core.wire.temper import MOST_KEYS, Opening, Stir
from annie.worker.routines.occasion import Occasion

_MOST_NEW = 60


@dataclass(frozen=True)
class Percept:
    source: str
    note: str
    """One true sentence, as a model is shown it."""
    key: str | None = None
    """It is new once. With none it is only background, as the hour is."""
    thought: str = ""
    """What she thinks of it with no model. It says no more than the note does. With none it is
    only felt."""
    weight: float = 0
    """How much it is about the owner's own life, from 0 to 1."""
    stir: Stir = field(default_factory=Stir)
    segments: Sequence[str] = ()
    perceptions: Sequence[str] = ()
    opening: Opening | None = None
    reminds_of: str = ""
    """Words to look for in what was said before."""
    is_away: bool = False


Source = Callable[[Occasion], Awaitable[list[Percept]]]


@dataclass(frozen=True)
class Picture:
    background: Sequence[Percept]
    new: Sequence[Percept]
    """The weightiest first. What does not fit is new to the next cycle."""

    @property
    def is_away(self) -> bool:
        return any(one.is_away for one in self.background)


def keys_of(percepts: Sequence[Percept]) -> list[str]:
    return [one.key for one in percepts if one.key][:MOST_KEYS]


def picture_of(percepts: Sequence[Percept], unnoticed: Set[str]) -> Picture:
    new = sorted((one for one in percepts if one.key in unnoticed), key=lambda one: -one.weight)
    return Picture([one for one in percepts if one.key is None], new[:_MOST_NEW])
