"""Ordering candidates. A turn is judged with its neighbours, its conversation and its speaker.

A score is a log-odds. Every step is weighed by one of five round numbers, so that there is little
to overfit.
"""

from collections.abc import Callable

import numpy as np

from annie.context.search.candidates import DAY, TOLD_WITHIN
from annie.context.search.embedder import Vector
from annie.context.search.question import Question
from annie.context.search.signals import Signals
from annie.context.search.traits import Trait

_WORDS = 8.0
_MEANING = 3.0
_STRONG = 4.0
_CLUE = 2.0
_HINT = 0.5

_HALF_LIFE = 30 * DAY
_LEADERS = 3
_NEARLY_THE_SAME = 0.85


def _own_words(question: Question, signals: Signals) -> Vector:
    return _WORDS * signals.weights @ signals.own


def _meaning(question: Question, signals: Signals) -> Vector:
    return _MEANING * signals.meaning


def _neighbours(question: Question, signals: Signals) -> Vector:
    lent = signals.weights @ (signals.nearby - signals.own)
    asked = (signals.weights @ signals.own + signals.meaning) * signals.has(Trait.ASKS)
    return _WORDS * lent + 2 * _HINT * signals.of_previous(asked)


def _conversation(question: Question, signals: Signals) -> Vector:
    words = signals.weights @ signals.best_in_sitting(signals.own)
    return _STRONG * (words + signals.best_in_sitting(signals.meaning))


def _people(question: Question, signals: Signals) -> Vector:
    present = signals.best_in_sitting(signals.by_named | signals.mentions_named)
    hints = 2 * signals.by_subject + signals.by_asker
    return (_MEANING * present + _CLUE * signals.by_named + _HINT * hints).astype(np.float32)


def _period(question: Question, signals: Signals) -> Vector:
    if not question.period:
        return np.zeros_like(signals.meaning)
    late = signals.time - question.period[1]
    told_later = (late >= 0) & (late < TOLD_WITHIN) & signals.has(Trait.TIME)
    return (_STRONG * signals.during(question.period) + _CLUE * told_later).astype(np.float32)


def _kind_of_answer(question: Question, signals: Signals) -> Vector:
    weight = 2 * _HINT if question.wants == Trait.NAME else _CLUE + _HINT
    return np.float32(weight) * signals.has(question.wants)


def _substance(question: Question, signals: Signals) -> Vector:
    """People bring their news early, about themselves, in more than a few words."""
    length = np.log(np.clip(signals.length, 10, 300))
    hints = length + signals.opens + signals.has(Trait.SELF) + signals.has(Trait.NAME)
    return (_HINT * (hints - signals.has(Trait.ASKS))).astype(np.float32)


def _age(question: Question, signals: Signals) -> Vector:
    age = np.maximum(question.now - signals.time, 0)
    return (_HINT / 2 * 0.5 ** (age / _HALF_LIFE)).astype(np.float32)


STEPS: dict[str, Callable[[Question, Signals], Vector]] = {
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
    return with_feedback(sum_of(list(STEPS), question, signals), signals)


def sum_of(steps: list[str], question: Question, signals: Signals) -> Vector:
    total: Vector = np.sum([STEPS[step](question, signals) for step in steps], axis=0)
    return total


def with_feedback(scores: Vector, signals: Signals) -> Vector:
    """Favour what is more like the leaders than like the rest of the field."""
    leaders = signals.wholes[np.argsort(-scores)[:_LEADERS]]
    return scores + _CLUE * signals.wholes @ (leaders.mean(axis=0) - signals.wholes.mean(axis=0))


def diversified(scores: Vector, signals: Signals, count: int) -> list[tuple[int, float]]:
    """Places and scores, best first, by maximal marginal relevance. Only near-repeats pay."""
    newest_first = np.argsort(-signals.time, kind="stable")
    left, wholes = scores[newest_first], signals.wholes[newest_first]
    fair = left.copy()
    chosen = []
    for _ in range(min(count, len(scores))):
        best = int(left.argmax())
        chosen.append((int(newest_first[best]), float(left[best])))
        repeats = np.maximum(wholes @ wholes[best] - _NEARLY_THE_SAME, 0) / (1 - _NEARLY_THE_SAME)
        left = np.minimum(left, fair - _WORDS * repeats)
        left[best] = -np.inf
    return chosen
