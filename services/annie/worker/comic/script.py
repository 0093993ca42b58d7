"""A strip as it is written: who says what, where, and with which face."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Mood = Literal["happy", "laughing", "proud", "surprised", "puzzled", "deadpan", "sheepish"]
Setting = Literal["home", "kitchen", "office", "cafe", "outdoors"]
Prop = Literal["none", "cup", "food", "plant", "phone", "laptop", "box", "keys", "book", "shoe"]

PANELS = 3


@dataclass(frozen=True)
class Character:
    identity: str
    """What the look is made from."""
    name: str


@dataclass(frozen=True)
class Line:
    who: Character
    says: str
    mood: Mood


@dataclass(frozen=True)
class Script:
    title: str
    setting: Setting
    prop: Prop
    lines: Sequence[Line]
    """From three to six."""

    @property
    def cast(self) -> list[Character]:
        return list(dict.fromkeys(line.who for line in self.lines))

    @property
    def panels(self) -> list[Sequence[Line]]:
        """Two lines at most in each, and the punch line alone if it can be."""
        pairs = len(self.lines) - PANELS
        first, second = 1 + (pairs > 0), 2 + min(pairs, 2)
        return [self.lines[:first], self.lines[first:second], self.lines[second:]]
