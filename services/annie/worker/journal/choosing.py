"""Which of a day's conversations deserve a page. No model is asked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, tzinfo

from annie.core.voices import is_broadcast, name_of
from annie.core.wire.entities import Fact
from annie.core.wire.journal import Choice, JournalTurn, Reason
from annie.core.wire.promises import Promise
from annie.core.wire.segments import Segment
from annie.core.words import FUNCTION_WORDS, folded_words
from annie.worker.journal.signs import Sign, signs_in
from annie.worker.promises.broadcasts import SELLING
from annie.worker.reflection.talks import Talk

Understood = Mapping[str, Sequence[Sign]]
"""What memory made of each segment: a promise, or a fact that changed."""

_PAGES_A_DAY = 4
_SIGNIFICANT = 3
_FADING = 0.5
"""Each further sign of one sort counts this much of the last, so that length alone never wins."""
_ERRAND = 0.5
_OF_A_PROMISE: dict[str, Sign] = {
    "made": ("promise", 1.5),
    "kept": ("promise", 0.5),
    "moved": ("change", 1),
    "cancelled": ("change", 1),
}
_LONG_TALK = 150
_LEAST_ENGLISH = 0.15


@dataclass(frozen=True)
class Candidate:
    choice: Choice
    weight: float


def understood_from(promises: Iterable[Promise], outdated: Iterable[Fact]) -> Understood:
    signs: dict[str, list[Sign]] = defaultdict(list)
    for said in (one for promise in promises for one in promise.evidence):
        if said.kind in _OF_A_PROMISE:
            signs[said.segment].append(_OF_A_PROMISE[said.kind])
    for fact in outdated:
        if fact.ended_by:
            signs[fact.ended_by.segment].append(("change", 3))
    return signs


def weigh_talks(talks: Sequence[Talk], understood: Understood, zone: tzinfo) -> list[Candidate]:
    """Where no voice at all is known for the owner's, any conversation may be theirs."""
    knows_owner = any(t.is_owner and t.origin == "overheard" for one in talks for t in one.turns)
    weighed = []
    for talk in talks:
        first = talk.turns[0]
        may_be_owners = first.origin == "overheard" and not (knows_owner or talk.has_broadcast)
        if talk.has_owner or may_be_owners:
            said = [(turn.text, understood.get(turn.id, ())) for turn in _people_in(talk)]
            weight, reasons = weigh(said)
            day = first.said_at.astimezone(zone).date()
            choice = Choice(day=day, reasons=reasons, conversation=first.conversation)
            weighed.append(Candidate(choice, weight * (_ERRAND if talk.is_errand else 1)))
    return weighed


def weigh_chat(turns: list[JournalTurn], understood: Understood, zone: tzinfo) -> Candidate:
    """By the owner's words alone: nothing that she said makes a conversation matter."""
    weight, reasons = weigh(
        (turn.text, [sign for segment in turn.cited for sign in understood.get(segment, ())])
        for turn in turns
        if turn.is_owner
    )
    day = turns[0].said_at.astimezone(zone).date()
    return Candidate(Choice(day=day, reasons=reasons, chat=turns), weight)


def weigh(said: Iterable[tuple[str, Sequence[Sign]]]) -> tuple[float, list[Reason]]:
    weights: dict[Reason, list[float]] = defaultdict(list)
    words: list[str] = []
    for text, known in said:
        words += folded_words(text)
        lightest_first = sorted([*signs_in(text), *known], key=lambda sign: sign[1])
        for reason, weight in dict(lightest_first).items():
            weights[reason].append(weight)
    is_english = sum(word in FUNCTION_WORDS for word in words) >= _LEAST_ENGLISH * len(words)
    if len(words) >= _LONG_TALK and not is_english:  # The cues are blind to it.
        weights["length"] = [_SIGNIFICANT + min(len(words) / (10 * _LONG_TALK), 2)]
    totals = {
        reason: sum(one * _FADING**place for place, one in enumerate(sorted(its, reverse=True)))
        for reason, its in weights.items()
    }
    return sum(totals.values()), sorted(totals, key=lambda reason: -totals[reason])


def significant(candidates: Iterable[Candidate]) -> list[Choice]:
    """The few weightiest of each day."""
    days: dict[date, list[Choice]] = defaultdict(list)
    for one in sorted(candidates, key=lambda one: -one.weight):
        if one.weight >= _SIGNIFICANT:
            days[one.choice.day].append(one.choice)
    return [choice for its in days.values() for choice in its[:_PAGES_A_DAY]]


def _people_in(talk: Talk) -> Iterator[Segment]:
    """A nameless voice may be the television's, unless it takes turns with someone."""
    for place, turn in enumerate(talk.turns):
        if turn.is_owner:
            yield turn
        elif is_broadcast(turn.speaker or "") or is_broadcast(turn.source):
            continue
        elif name_of(turn.speaker):
            yield turn
        elif not (talk.has_broadcast or SELLING.search(turn.text)):
            beside = talk.turns[max(place - 1, 0) : place + 2]
            if not talk.has_owner or any(one.is_owner for one in beside):
                yield turn
