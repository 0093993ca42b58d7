"""The probability that a result is the answer. The best of a poor field still ranks first."""

import re

import numpy as np

from annie.context.search.embedder import Vector
from annie.context.search.question import Question
from annie.context.search.signals import Flags, Signals
from annie.context.search.traits import Trait
from annie.core.words import FUNCTION_WORDS, folded_words

_BASE = -6.2
_CITED = 3
_HEDGED = 0.75
# Among a handful of memories, something is bound to stand out.
_EASY_LEAD = 0.2
_SMALL_FIELD = 50
_ECHO = 0.85
_OWNED = re.compile(r"\b(?:my|our|(\w+)'s) (?=(\w+))")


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
    only_reacts = _only_reacts(signals, signals.weights @ own, someone_else)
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
        - 1.0 * only_reacts
        - 10.0 * np.maximum(rival - fit, 0)
        + (scores - scores.max())
    )
    probability = np.exp(-np.logaddexp(0, -odds))
    doubted = someone_else | only_reacts | _rests_on_a_guess(question, signals)
    return np.asarray(np.minimum(probability, np.where(doubted, _HEDGED, 1)), np.float32)


def checked_against(text: str, question: Question, probability: float) -> float:
    """Hedge when the thing is another's: "my birthday" is not "my sister's birthday"."""
    if probability <= _HEDGED:
        return probability
    asked = " ".join(folded_words(question.text))
    for _, thing in _OWNED.findall(asked):
        said = _OWNED.findall(" ".join(folded_words(text)))
        owners = [owner for owner, owned in said if owned == thing]
        if owners and not any(one in asked or f"{one}'s" in FUNCTION_WORDS for one in owners):
            return min(probability, _HEDGED)
    return probability


def is_about_someone_else(question: Question, signals: Signals) -> Flags:
    """Someone else speaking of themselves, or a conversation in which the person has no part."""
    speaks_of_self = signals.has(Trait.SELF)
    if question.people:
        present = signals.best_in_sitting(signals.by_named | signals.mentions_named) > 0
        is_theirs = signals.by_subject | signals.mentions_named | signals.by_asker
        return ~present | (speaks_of_self & ~is_theirs)
    if question.asker:
        is_theirs = signals.by_asker | signals.mentions_asker
        return (speaks_of_self & signals.has_speaker & ~is_theirs) | among_others(question, signals)
    return np.zeros_like(speaks_of_self)


def among_others(question: Question, signals: Signals) -> Flags:
    """The asker wants to know of themselves, and this is someone's own news, told without them."""
    if question.people or not question.asker or not signals.by_asker.any():
        return np.zeros_like(signals.by_asker)
    is_absent: Flags = signals.best_in_sitting(signals.by_asker) == 0
    return is_absent & signals.has(Trait.SELF) & signals.has_speaker


def _only_reacts(signals: Signals, covered: Vector, someone_else: Flags) -> Flags:
    """The subject speaks of another's news: "Your race sounds great!" is not about their own."""
    echoes = signals.of_previous(covered * someone_else) >= _ECHO * covered
    echoes &= signals.of_previous(signals.has(Trait.ASKS) & signals.has(Trait.LISTENER)) == 0
    addresses = signals.has(Trait.ASKS) & ~signals.has(Trait.SELF)
    return signals.by_subject & (echoes | addresses)


def _rests_on_a_guess(question: Question, signals: Signals) -> Flags:
    """A name was matched by its sound alone, or is not in that conversation at all."""
    names = np.array([topic.is_name for topic in question.topics])
    by_ear = any(topic.probe.term is None for topic in question.topics)
    by_ear |= any(person.is_guess for person in question.people)
    absent: Flags = (signals.best_in_sitting(signals.spelt)[names] == 0).any(axis=0)
    return absent | by_ear
