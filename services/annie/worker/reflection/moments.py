"""The one or two things said in a day that mattered."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from annie.core.prose.tact import is_sayable
from annie.core.settings import UNNAMED_OWNER
from annie.core.words import folded_words, sentences
from annie.worker.reflection.cues import DELIGHT, WARM_THANKS, Sort
from annie.worker.reflection.quoting import Remark, remark_in, without_i
from annie.worker.reflection.talks import Talk

_WEIGHTS: dict[Sort, float] = {
    "first": 4, "news": 4, "decision": 3.5, "feeling": 3, "thanks": 2.5, "wish": 2,
    "deed": 1.5, "pleasure": 1, "event": 0.3,
}  # fmt: skip
_CHEERED = 2
_SAME_CONVERSATION = 1.5
_MOST_SUBSTANCE = 4
_BRIEF_TURN = 30
_LONGEST_UNOWNED = 12
"""Turns. Where no voice is the owner's, a longer conversation is mostly other people's words."""


@dataclass(frozen=True)
class Moment:
    sort: Sort
    words: str
    """Empty for thanks that gave no reason."""
    is_quote: bool
    """Otherwise the owner's words are retold to them, with "you" for "I"."""
    is_owners: bool
    other: str | None
    """Who said it; or if the owner did, to whom."""
    at: datetime
    weight: float
    cited: tuple[str, ...]


def moments_in(talks: Sequence[Talk], owner: str, *, is_weekend: bool) -> list[Moment]:
    """The weightiest first, and one of each sort."""
    found = []
    for talk in talks:
        if not talk.is_hard and (talk.has_owner or len(talk.turns) <= _LONGEST_UNOWNED):
            in_turn = {one.cited[0]: one for one in _ranked(_in(talk, owner, is_weekend))[::-1]}
            for place, one in enumerate(_ranked(in_turn.values())):
                found.append(replace(one, weight=one.weight - _SAME_CONVERSATION * bool(place)))
    of_sort = {one.sort: one for one in _ranked(found)[::-1] if one.weight > 0}
    return _ranked(of_sort.values())


def _ranked(moments: Iterable[Moment]) -> list[Moment]:
    return sorted(moments, key=lambda one: -one.weight)


def _in(talk: Talk, owner: str, is_weekend: bool) -> Iterator[Moment]:
    names = set(folded_words(" ".join([owner, *talk.names])))
    for place, turn in enumerate(talk.turns):
        named = talk.names.get(turn.speaker or "")
        if turn.is_owner and len(talk.names) == 1:
            [named] = talk.names.values()
        elif not (turn.is_owner or named) and (talk.has_broadcast or talk.names):
            continue  # The television, or a stranger.
        is_theirs = talk.has_owner and not turn.is_owner
        other, *naming = named if named and talk.has_owner else (None,)
        cited = (turn.id, *map(str, naming))
        reply = next((t for t in talk.turns[place + 1 :][:2] if t.is_owner != turn.is_owner), None)
        is_cheered = bool(reply and DELIGHT.search(reply.text))
        is_brief = len(turn.text.split()) <= _BRIEF_TURN  # So the cheer is for all of it.
        if other and is_theirs and _thanks_owner(talk, place):
            yield Moment("thanks", "", True, False, other, turn.said_at, 1.5, cited)
        for sentence in sentences(turn.text):
            remark = remark_in(sentence, names, is_cheered=is_cheered and is_brief)
            is_for_owner = len(talk.names) == 1 or _names_owner(sentence, owner)
            if not remark or (is_theirs and not _touches_owner(remark, is_for_owner, is_cheered)):
                continue
            told = without_i(remark, is_owners=turn.is_owner)
            if told and is_sayable(told[0], is_weekend=is_weekend) and talk.is_open(place):
                weight = _WEIGHTS[remark.sort] + _CHEERED * (is_cheered and is_brief) - is_theirs
                weight += min(remark.substance / _MOST_SUBSTANCE, 1) - talk.is_errand
                yield Moment(remark.sort, *told, turn.is_owner, other, turn.said_at, weight, cited)


def _thanks_owner(talk: Talk, place: int) -> bool:
    answers_owner = place > 0 and talk.turns[place - 1].is_owner
    return answers_owner and bool(WARM_THANKS.match(talk.turns[place].text))


def _touches_owner(remark: Remark, is_for_owner: bool, is_cheered: bool) -> bool:
    """Another's words are the owner's day if they gladdened the owner, or were meant for them."""
    if remark.sort == "wish":
        return is_for_owner
    if remark.sort not in ("thanks", "feeling"):
        return is_cheered and remark.sort in ("first", "news", "decision")
    return remark.is_addressed and is_for_owner


def _names_owner(sentence: str, owner: str) -> bool:
    return owner != UNNAMED_OWNER and not set(folded_words(owner)[:1]).isdisjoint(
        folded_words(sentence)
    )
