"""Whom a turn is about, when the question is about somebody."""

import numpy as np

from annie.context.search.embedder import Vector
from annie.context.search.question import Question
from annie.context.search.signals import Flags, Signals
from annie.context.search.traits import Trait

_ECHO = 0.5
_SAYS_SO = 0.5
_ONE_SENTENCE = 80
"""Characters. In a longer turn, the "I" may belong to something else."""


def is_about_someone_else(question: Question, signals: Signals) -> Flags:
    """Someone else speaking of themselves, or a conversation in which the person has no part."""
    speaks_of_self = signals.has(Trait.SELF)
    if question.people:
        is_theirs = signals.by_subject | signals.mentions_named | signals.by_asker
        return ~signals.named_took_part | (speaks_of_self & ~is_theirs)
    if question.asker:
        is_theirs = signals.by_asker | signals.mentions_asker
        return (speaks_of_self & signals.has_speaker & ~is_theirs) | among_others(question, signals)
    return np.zeros_like(speaks_of_self)


def among_others(question: Question, signals: Signals) -> Flags:
    """The asker wants to know of themselves, and this is someone's own news, told without them."""
    if question.people or not question.asker or not signals.by_asker.any():
        return np.zeros_like(signals.by_asker)
    return ~signals.asker_took_part & signals.has(Trait.SELF) & signals.has_speaker


def only_reacts(signals: Signals, covered: Vector, someone_else: Flags) -> Flags:
    """The subject speaks of another's news: "Your race sounds great!" is not about their own."""
    echoes = signals.of_previous(covered * someone_else) >= _ECHO * covered
    echoes &= signals.of_previous(signals.has(Trait.ASKS) & signals.has(Trait.LISTENER)) == 0
    addresses = signals.has(Trait.ASKS) & ~signals.has(Trait.SELF)
    return signals.by_subject & (echoes | addresses) & ~_claims(signals)


def raised_by_another(question: Question, signals: Signals) -> Vector:
    """The share of the question that someone else brought into the conversation as their own news.

    Friends repeat each other's words, so a subject belongs to whoever spoke of it first.
    """
    is_news = _anothers_news(question, signals)
    earliness = np.empty(len(signals.rows), np.float32)
    earliness[np.argsort(signals.time, kind="stable")] = np.arange(len(signals.rows), 0, -1)
    said = signals.spelt * earliness
    was_first = signals.best_in_sitting(said * is_news) > signals.best_in_sitting(said * ~is_news)
    was_first &= ~(_claims(signals) & (signals.own >= _SAYS_SO))
    return np.asarray((signals.weights @ was_first) * ~signals.mentions_named, np.float32)


def misses_the_point(question: Question, signals: Signals) -> Flags:
    """The question's rarest word is not in this turn, but in someone else's news beside it."""
    rarest = signals.spelt[0]
    is_theirs = signals.best_in_sitting(rarest & _anothers_news(question, signals)) > 0
    return np.asarray(is_theirs & ~rarest & ~signals.mentions_named & ~_claims(signals))


def _anothers_news(question: Question, signals: Signals) -> Flags:
    if not question.people or question.wants_remarks:
        return np.zeros_like(signals.by_named)
    is_theirs = signals.by_named | signals.mentions_named | signals.by_asker
    return signals.has_speaker & signals.has(Trait.SELF) & ~is_theirs


def _claims(signals: Signals) -> Flags:
    """The subject's own news, whoever spoke of it first: "And I'm allergic to cats"."""
    is_plain = ~signals.has(Trait.LISTENER | Trait.ASKS) & (signals.length <= _ONE_SENTENCE)
    return signals.by_subject & signals.has(Trait.SELF) & is_plain
