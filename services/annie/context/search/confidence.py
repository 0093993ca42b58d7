"""The probability that a result is the answer. The best of a poor field still ranks first."""

import numpy as np

from annie.context.search.embedder import Vector
from annie.context.search.question import Question
from annie.context.search.signals import Flags, Signals
from annie.context.search.traits import Trait
from annie.context.search.whose import (
    is_about_someone_else,
    misses_the_point,
    only_reacts,
    raised_by_another,
)

_BASE = -5.9
_CITED = 3
HEDGED = 0.75
# Among a handful of memories, something is bound to stand out.
_EASY_LEAD = 0.2
_SMALL_FIELD = 50
_MOSTLY = 0.5


def confidence(question: Question, signals: Signals, scores: Vector) -> Vector:
    """For every candidate. The leader's is the chance that the answer is among the first three."""
    likelihood = np.exp(scores - scores.max())
    leaders_share = np.sort(likelihood)[-_CITED:].sum() / likelihood.sum()
    leaders_share *= 1 - _EASY_LEAD * np.exp(-len(scores) / _SMALL_FIELD)
    someone_else = is_about_someone_else(question, signals)
    measurable = question.wants & (Trait.TIME | Trait.NUMBER)
    own = np.maximum(signals.own, signals.spelt)
    # The word that nothing matches is usually the very thing that was never said.
    worst_covered = signals.best_in_sitting(own).min(axis=0)
    fit = signals.weights @ own + signals.meaning
    rival = fit[someone_else & ~signals.has(Trait.ASKS)].max(initial=0)
    reacts = only_reacts(signals, signals.weights @ own, someone_else)
    borrowed = raised_by_another(question, signals)
    odds = (
        _BASE
        + 2.5 * signals.weights @ (own + np.maximum(own, signals.nearby)) / 2
        + 3.0 * signals.best_in_sitting(signals.meaning)
        + 3.0 * leaders_share
        + 1.5 * worst_covered
        + 1.0 * np.log(len(question.topics))
        + 1.0 * (signals.during(question.period) if question.period else 0)
        - 1.0 * signals.has(Trait.ASKS)
        - 2.0 * (~signals.has(measurable) if measurable else 0)
        - 3.0 * someone_else
        - 1.0 * reacts
        - 1.0 * (signals.by_subject & ~signals.has(Trait.SELF) & (not question.wants_remarks))
        - 8.0 * borrowed
        - 10.0 * np.maximum(rival - fit, 0)
        + (scores - scores.max())
    )
    probability = np.exp(-np.logaddexp(0, -odds))
    doubted = someone_else | reacts | (borrowed > _MOSTLY) | _rests_on_a_guess(question, signals)
    doubted |= misses_the_point(question, signals)
    return np.asarray(np.minimum(probability, np.where(doubted, HEDGED, 1)), np.float32)


def _rests_on_a_guess(question: Question, signals: Signals) -> Flags:
    """A name matched by sound alone or not at all, or a sense that the model cannot have read."""
    names = np.array([topic.is_name for topic in question.topics])
    by_ear = any(topic.probe.term is None for topic in question.topics)
    by_ear |= any(person.is_guess for person in question.people)
    absent: Flags = (signals.best_in_sitting(signals.spelt)[names] == 0).any(axis=0)
    by_chance = (signals.weights @ signals.spelt < _MOSTLY) & (not signals.is_legible)
    return absent | by_ear | by_chance
