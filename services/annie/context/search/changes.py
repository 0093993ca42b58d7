"""Noticing that a later statement takes the place of an earlier one."""

import numpy as np

from annie.context.search.confidence import is_about_someone_else
from annie.context.search.embedder import Vector
from annie.context.search.question import Question
from annie.context.search.signals import Signals
from annie.context.search.traits import Trait, traits_of
from annie.core.words import FUNCTION_WORDS, folded_words

_ADDS = frozenset(("also", "too", "another", "still"))
_CONTENDERS = 8
_WITHIN_REACH = 7.0
_SAME_SUBJECT = 0.5
_SAME_SENTENCE = 0.75
_SAME_WORDS = 0.98
_COVERS_AS_MUCH = 0.5
_ONE_STATEMENT = 200
"""Characters. A longer turn says several things, and a cue in it may belong to any."""


def latest_change(question: Question, signals: Signals, scores: Vector) -> tuple[int, int] | None:
    """The places of the newest statement and the one it replaced, if the leader has changed."""
    if not question.wants_latest:
        return None
    contenders = np.argsort(-scores, kind="stable")[:_CONTENDERS]
    leader = int(contenders[0])
    states = ~signals.has(Trait.ASKS) & ~is_about_someone_else(question, signals)
    states &= (signals.time <= question.now) & (scores >= scores[leader] - _WITHIN_REACH)
    states &= signals.length <= _ONE_STATEMENT
    if measurable := question.wants & (Trait.TIME | Trait.NUMBER):
        states &= signals.has(measurable)
    if not states[leader]:
        return None
    others = sorted(contenders[states[contenders]].tolist(), key=lambda one: -signals.time[one])
    newest = next((one for one in others if _replaces(signals, one, leader)), leader)
    replaced = next((one for one in others if _replaces(signals, newest, one)), None)
    return None if replaced is None else (newest, replaced)


def says_otherwise(question: Question, new: str, old: str) -> bool:
    """Whether the words bear a change out. Vectors cannot tell one from a repeat or an addition."""
    now, before = set(folded_words(new)), set(folded_words(old))
    added, dropped = now - before - FUNCTION_WORDS, before - now - FUNCTION_WORDS
    # "Now" is also a filler. In a denial it brings no new value to replace the old with.
    denies = any(word in ("not", "never") or word.endswith("n't") for word in now)
    besides = traits_of(" ".join(word for word in folded_words(new) if word != "now"))
    if denies and not besides & (Trait.CHANGE | Trait.TIME | Trait.NUMBER):
        return False
    if traits_of(new) & Trait.CHANGE:
        return bool(added and dropped)
    wants_value = question.wants & (Trait.TIME | Trait.NUMBER)
    has_value = traits_of(" ".join(added)) & (Trait.TIME | Trait.NUMBER)
    return bool(added and dropped and not now & _ADDS and (has_value or not wants_value))


def _replaces(signals: Signals, new: int, old: int) -> bool:
    """It announces a change to the same thing, or is the same sentence with another value."""
    alike = float(signals.wholes[new] @ signals.wholes[old])
    if signals.time[new] <= signals.time[old] or alike >= _SAME_WORDS:
        return False
    said_now, said_before = signals.spelt[:, new], signals.spelt[:, old]
    if not (said_now & said_before).any():
        return False
    if signals.has(Trait.CHANGE)[new] and alike >= _SAME_SUBJECT:
        covered = signals.weights @ signals.own[:, [new, old]]
        return bool(covered.min() >= _COVERS_AS_MUCH * covered.max())
    return bool(alike >= _SAME_SENTENCE and (said_now == said_before).all())
