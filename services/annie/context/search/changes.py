"""Noticing that a later statement takes the place of an earlier one.

The index can only suggest pairs. Their words decide, in `corrections.py`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from annie.context.search.corrections import Tie, says_otherwise
from annie.context.search.embedder import Vector
from annie.context.search.question import Question
from annie.context.search.signals import Signals
from annie.context.search.traits import Trait
from annie.context.search.whose import is_about_someone_else
from annie.core.wire.segments import Segment

_CONTENDERS = 8
_WITHIN_REACH = 7.0
_REACH_IF_ALIKE = 10.0
"""A correction seldom repeats the verb of the question, which costs it many points."""
_CLOSE = 3.5
_LEVEL = 1.5
"""Points behind the leader. Any of these might as well have led."""
_SAME_SUBJECT = 0.4
_SAME_SENTENCE = 0.75
_SAME_WORDS = 0.98
_MUCH_OF_THE_QUESTION = 0.45
_ONE_STATEMENT = 200
"""Characters. A longer turn says several things, and a cue in it may belong to any."""


@dataclass(frozen=True)
class Change:
    """Rows of which one may replace the other."""

    new: int
    old: int
    preface: int | None
    """The turn before the new one, where the change may have been announced."""
    tie: Tie
    leads: bool
    """One of the two would otherwise be given as the answer."""


def possible_changes(question: Question, signals: Signals, behind: Vector) -> list[Change]:
    """`behind` is in points from the leader. Newest first, then by how well the old one answers."""
    if not question.wants_latest:
        return []
    states = ~signals.has(Trait.ASKS) & ~is_about_someone_else(question, signals)
    states &= (signals.time <= question.now) & (signals.length <= _ONE_STATEMENT)
    contenders = np.argsort(behind, kind="stable")[:_CONTENDERS]
    contenders = contenders[states[contenders] & (behind[contenders] <= _REACH_IF_ALIKE)]
    places = contenders.tolist()
    spelt = signals.spelt[:, places]
    in_context = spelt | (signals.of_previous(signals.spelt)[:, places] > 0)
    shared = (in_context.T * signals.weights) @ in_context
    alike = signals.wholes[places] @ signals.wholes[places].T
    changes = []
    pairs = sorted(permutations(enumerate(places), 2), key=lambda pair: -signals.time[pair[0][1]])
    for (i, new), (j, old) in pairs:
        if signals.time[new] <= signals.time[old] or alike[i, j] >= _SAME_WORDS:
            continue
        nearer, further = sorted((behind[new], behind[old]))
        if further > _WITHIN_REACH and alike[i, j] < _SAME_SENTENCE:
            continue
        if alike[i, j] >= _SAME_SENTENCE and shared[i, j] and (spelt[:, i] == spelt[:, j]).all():
            tie = Tie.SENTENCE
        elif shared[i, j] >= _MUCH_OF_THE_QUESTION:
            tie = Tie.WORDS
        elif alike[i, j] >= _SAME_SUBJECT and shared[i, j]:
            tie = Tie.SUBJECT
        elif alike[i, j] >= _SAME_SUBJECT and further <= _CLOSE:
            if signals.sitting[new] == signals.sitting[old]:
                continue  # Being neighbours is all that makes both score well.
            tie = Tie.GUESS
        else:
            continue
        before = signals.previous[new]
        preface = int(signals.rows[before]) if before < len(signals.rows) else None
        leads = bool(nearer <= (_LEVEL if tie == Tie.GUESS else 0))
        changes.append(Change(int(signals.rows[new]), int(signals.rows[old]), preface, tie, leads))
    return changes if any(change.leads for change in changes) else []


def latest_change(
    question: Question, changes: Sequence[Change], segments: Mapping[int, Segment]
) -> Change | None:
    """The last link in a chain of changes that the words bear out."""

    def holds(change: Change) -> bool:
        new, old = segments.get(change.new), segments.get(change.old)
        preface = None if change.preface is None else segments.get(change.preface)
        return bool(new and old and says_otherwise(question, new, old, preface, change.tie))

    latest = next((change for change in changes if change.leads and holds(change)), None)
    if latest is None:
        return None
    while later := next((one for one in changes if one.old == latest.new and holds(one)), None):
        latest = later
    replaced = [change for change in changes if change.new == latest.new and holds(change)]
    olds = {change.old for change in replaced}
    outdated = {one.old for one in changes if {one.new, one.old} <= olds and holds(one)}
    return next(change for change in replaced if change.old not in outdated)
