"""Judging turns `family` or `private`.

One private turn among the family's breaks trust, so a turn must earn its place: it is about
logistics, every word of it is vouched for, and nothing sensitive was said near it.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from annie.core.household.lexicon import SENSITIVE, Kind
from annie.core.household.signs import Signs, signs_of
from annie.core.wire.fields import Scope
from annie.core.wire.segments import Segment
from annie.core.words import folded_words
from annie.worker.understanding.scene import Scene


@dataclass(frozen=True)
class _Reach:
    back: int
    on: int


# How many turns a sign vetoes on each side. A price is mentioned and dropped; a secret colours all.
_REACH = dict.fromkeys(SENSITIVE, _Reach(back=2, on=4)) | {
    Kind.MONEY: _Reach(back=1, on=1),
    Kind.CODE: _Reach(back=1, on=2),
    Kind.BROADCAST: _Reach(back=1, on=1),
    Kind.SECRET: _Reach(back=4, on=6),
}
# A turn that names its own household subject is less likely to be part of what is near it.
_REACH_IF_ALONE = _REACH | {
    Kind.MONEY: _Reach(back=0, on=1),
    Kind.CODE: _Reach(back=0, on=1),
    Kind.WORK: _Reach(back=1, on=2),
    Kind.HEALTH: _Reach(back=1, on=3),
    Kind.TROUBLE: _Reach(back=2, on=2),
    Kind.SECRET: _Reach(back=4, on=4),
}
# One that is a whole arrangement ("the bins go out tonight") needs nothing near it to explain it.
_REACH_IF_WHOLE = dict.fromkeys(SENSITIVE, _Reach(back=0, on=0)) | {
    Kind.WORK: _Reach(back=1, on=1),
    Kind.HEALTH: _Reach(back=0, on=2),
    Kind.TROUBLE: _Reach(back=1, on=2),
    Kind.LEGAL: _Reach(back=1, on=2),
    Kind.SECRET: _Reach(back=3, on=4),
}
# No more than a passage is sure to hold, so that it does not matter how speech is cut up.
_IN_SIGHT = 11
_SETS_THE_SCENE = 3
_BUSINESS = frozenset({Kind.WORK, Kind.MONEY})
_PASSING = frozenset({Kind.MONEY, Kind.CODE, Kind.BROADCAST})


class Wall:
    """A passage, with the signs of each of its turns."""

    def __init__(self, scene: Scene) -> None:
        self.turns = scene.turns
        self.fresh = {place for place, _ in scene.fresh()}
        self.signs: Sequence[Signs] = [
            signs_of(turn.text, _people(scene, place)) for place, turn in enumerate(self.turns)
        ]

    def scopes(self) -> dict[str, Scope]:
        """Of each fresh turn, and of any other that a fresh one shows to be private."""
        return {
            turn.id: "family" if place in self.fresh and self._is_family(place) else "private"
            for place, turn in enumerate(self.turns)
            if place in self.fresh or not self.fresh.isdisjoint(self.vetoes(place))
        }

    def vetoes(self, place: int, kinds: Set[Kind] = SENSITIVE) -> list[int]:
        """The places of the turns whose signs reach this one, itself included."""
        near = range(max(0, place - _IN_SIGHT), min(len(self.turns), place + _IN_SIGHT))
        reach = _reach_to(self.signs[place])
        return [
            other
            for other in near
            if any(
                -reach[kind].back <= place - other <= reach[kind].on
                for kind in self.signs[other].sensitive & kinds
            )
        ]

    def lately(self, place: int, kinds: Set[Kind]) -> int:
        """How many of the turns before this one had a sign of these kinds."""
        earlier = self.signs[max(0, place - _IN_SIGHT) : place]
        return sum(not kinds.isdisjoint(signs.sensitive) for signs in earlier)

    def _is_family(self, place: int) -> bool:
        signs = self.signs[place]
        if not (is_from_home(self.turns[place]) and signs.is_clean) or self.vetoes(place):
            return False
        if self.lately(place, SENSITIVE - _PASSING) >= _SETS_THE_SCENE:
            return False
        # Lights, windows and deliveries are as often someone's trade.
        if not signs.names_the_home and self.lately(place, _BUSINESS):
            return False
        before = self.signs[place - 1] if place else None
        if before and before.is_logistics and before.is_clean:
            # "Thursday at five" is logistics when it answers "when is the plumber coming?".
            return signs.is_logistics or signs.gives_a_time
        leans_on_doubt = signs.points_back and before is not None and before.is_doubtful
        return signs.is_logistics and not (signs.is_of_someone or leans_on_doubt)


def is_from_home(turn: Segment) -> bool:
    """Imports are old chats and diaries, whoever wrote them: none was meant for the household."""
    return turn.origin != "outside" and not turn.source.startswith("import")


def _reach_to(signs: Signs) -> dict[Kind, _Reach]:
    if signs.is_whole:
        return _REACH_IF_WHOLE
    return _REACH_IF_ALONE if signs.stands_alone else _REACH


def _people(scene: Scene, place: int) -> set[str]:
    in_sight = scene.turns[max(0, place - _IN_SIGHT) : place + 1]
    names = {scene.settings.owner, *(scene.speaker_of(turn) or "" for turn in in_sight)}
    return {word for name in names for word in folded_words(name)}
