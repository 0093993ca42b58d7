"""Reading one conversation for scopes and wants, in passages as context would cut them."""

from types import SimpleNamespace
from typing import NamedTuple

from annie.core.wire.segments import Segment
from annie.core.wire.understanding import Passage
from annie.worker.household.scope import Wall
from annie.worker.household.wants import wanted_in
from annie.worker.understanding.scene import Scene

_EARLIER_TURNS = 12
_TURN = {
    "speaker": None,
    "is_owner": False,
    "said_at": "2026-03-02T09:00:00Z",
    "conversation": "one",
    "source": "api",
    "origin": "overheard",
    "scope": "private",
}


class Judged(NamedTuple):
    scopes: list
    wanted: list
    """Items; those that are taken off have a minus."""


def judge(*texts, at_once=200, **fields):
    turns = [Segment(id=str(n), text=text, **_TURN | fields) for n, text in enumerate(texts)]
    scopes, wanted = {}, []
    for start in range(0, len(turns), at_once):
        passage = Passage(
            turns=turns[max(0, start - _EARLIER_TURNS) : start + at_once],
            fresh=[turn.id for turn in turns[start : start + at_once]],
        )
        wall = Wall(Scene(passage, SimpleNamespace(owner="Noor Haddad"), parser=None))
        scopes |= wall.scopes()
        wanted += ["-" * one.done + one.item for one in wanted_in(wall)]
    return Judged([scopes[turn.id] for turn in turns], wanted)
