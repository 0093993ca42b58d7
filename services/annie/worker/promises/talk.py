"""One turn, in its place in a conversation whose voices often have no names."""

from dataclasses import dataclass, field

from annie.core.wire.segments import Segment
from annie.core.words import folded_words
from annie.worker.promises.lexicon import TITLES
from annie.worker.promises.speech import Speech
from annie.worker.understanding.scene import Scene

_IN_SIGHT = 12
"""Live speech comes with this many earlier turns, so an import may use no more."""


@dataclass(frozen=True)
class Talk:
    scene: Scene
    place: int
    _read: dict[str, Speech] = field(default_factory=dict)

    @property
    def turn(self) -> Segment:
        return self.scene.turns[self.place]

    def earlier(self, count: int = _IN_SIGHT) -> list[Segment]:
        """Latest first."""
        return self.scene.turns[max(0, self.place - count) : self.place][::-1]

    def later(self, count: int) -> list[Segment]:
        """Live speech may have none yet."""
        return self.scene.turns[self.place + 1 : self.place + 1 + count]

    def speech(self, turn: Segment | None = None) -> Speech:
        turn = turn or self.turn
        if turn.id not in self._read:
            said_at = turn.said_at.astimezone(self.scene.settings.zone)
            self._read[turn.id] = Speech(turn, self.scene.parse([turn])[0], said_at)
        return self._read[turn.id]

    def names(self, count: int = _IN_SIGHT) -> list[str]:
        """Of those who have just spoken, the owner apart."""
        return list(filter(None, map(self.scene.speaker_of, [self.turn, *self.earlier(count)])))

    def is_same_voice(self, other: Segment) -> bool | None:
        """None if there is no telling."""
        is_owners = self.scene.is_owners
        if is_owners(self.turn) or is_owners(other):
            return is_owners(self.turn) and is_owners(other)
        if self.turn.speaker is None and other.speaker is None:
            return other is self.turn or None
        return self.turn.speaker == other.speaker


def same_name(one: str, other: str) -> bool:
    """True of "Mira" and "Dr Mira Sen", but not of two who share a surname."""
    shorter, longer = sorted((set(folded_words(name)) - TITLES for name in (one, other)), key=len)
    return bool(shorter) and shorter <= longer
