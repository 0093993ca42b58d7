"""Ordering candidates. A turn is judged with its neighbours, its conversation and its speaker.

A score is a log-odds. Every step is weighed by one of five round numbers, so that there is little
to overfit.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annie.context.search.candidates import DAY, TOLD_WITHIN
from annie.context.search.embedder import Vector
from annie.context.search.question import Question
from annie.context.search.signals import Signals
from annie.context.search.traits import Trait
from annie.context.search.whose import among_others

Points = NDArray[Any]

_WORDS = 8.0
_MEANING = 3.0
_STRONG = 4.0
_CLUE = 2.0
_HINT = 0.5

_HALF_LIFE = 30 * DAY
_LEADERS = 3
_NEARLY_THE_SAME = 0.85


def _own_words(question: Question, signals: Signals) -> Points:
    return _WORDS * signals.weights @ signals.own


def _meaning(question: Question, signals: Signals) -> Points:
    return _MEANING * signals.meaning


def _neighbours(question: Question, signals: Signals) -> Points:
    lent = signals.weights @ (signals.nearby - signals.own)
    asked = (signals.weights @ signals.own + signals.meaning) * signals.has(Trait.ASKS)
    return _WORDS * lent + 2 * _HINT * signals.of_previous(asked)


def _conversation(question: Question, signals: Signals) -> Points:
    words = signals.weights @ signals.best_in_sitting(signals.own)
    return _STRONG * (words + signals.best_in_sitting(signals.meaning))


def _people(question: Question, signals: Signals) -> Points:
    hints = 2 * signals.by_subject + signals.by_asker
    points = _MEANING * signals.named_took_part + _CLUE * signals.by_named + _HINT * hints
    return np.asarray(points - _STRONG * among_others(question, signals))


def _period(question: Question, signals: Signals) -> Points:
    if not question.period:
        return np.zeros_like(signals.meaning)
    late: Points = signals.time - question.period[1]
    told_later: Points = (late >= 0) & (late < TOLD_WITHIN) & signals.has(Trait.TIME)
    return np.where(signals.during(question.period), _STRONG, _CLUE * told_later)


def _kind_of_answer(question: Question, signals: Signals) -> Points:
    weight = 2 * _HINT if question.wants == Trait.NAME else _CLUE + _HINT
    return weight * signals.has(question.wants)


def _substance(question: Question, signals: Signals) -> Points:
    """People bring their news early, about themselves, in more than a few words."""
    length: Points = np.log(np.clip(signals.length, 10, 300))
    hints = length + signals.opens + signals.has(Trait.SELF) + signals.has(Trait.NAME)
    return np.asarray(_HINT * (hints - signals.has(Trait.ASKS)))


def _age(question: Question, signals: Signals) -> Points:
    age = np.maximum(question.now - signals.time, 0)
    return _HINT / 2 * 0.5 ** (age / _HALF_LIFE)


STEPS: dict[str, Callable[[Question, Signals], Points]] = {
    "meaning": _meaning,
    "words": _own_words,
    "neighbours": _neighbours,
    "conversation": _conversation,
    "people": _people,
    "period": _period,
    "kind of answer": _kind_of_answer,
    "substance": _substance,
    "age": _age,
}


def score(question: Question, signals: Signals) -> Vector:
    points = np.array([step(question, signals) for step in STEPS.values()], np.float32)
    return _with_feedback(points.sum(axis=0), signals)


def _with_feedback(scores: Vector, signals: Signals) -> Vector:
    """Favour what is more like the leaders than like the rest of the field."""
    leaders = signals.wholes[np.argsort(-scores)[:_LEADERS]]
    apart = leaders.mean(axis=0) - signals.wholes.mean(axis=0)
    return np.asarray(scores + _CLUE * (signals.wholes @ apart))


def diversified(scores: Vector, signals: Signals, count: int) -> list[tuple[int, float]]:
    """Places and scores, best first, by maximal marginal relevance. Only near-repeats pay."""
    order = np.lexsort((-signals.time, -scores))
    queue = list(zip((-scores[order]).tolist(), range(len(order)), strict=True))
    chosen: dict[int, float] = {}
    while queue and len(chosen) < count:
        _, rank = heappop(queue)
        place = int(order[rank])
        alike = (signals.wholes[list(chosen)] @ signals.wholes[place]).max(initial=_NEARLY_THE_SAME)
        left = float(scores[place] - _WORDS * (alike - _NEARLY_THE_SAME) / (1 - _NEARLY_THE_SAME))
        # What the others pay can only grow, so one that still leads after paying is the best.
        if queue and (-left, rank) > queue[0]:
            heappush(queue, (-left, rank))
        else:
            chosen[place] = left
    return list(chosen.items())
