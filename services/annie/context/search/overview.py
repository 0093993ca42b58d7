"""A question with no topic, like "What did I talk about today?": a bit of each conversation."""

import numpy as np

from annie.context.search.candidates import Sense, overlap
from annie.context.search.catalog import Period, Rows
from annie.context.search.question import Question
from annie.context.search.shelf import Shelf
from annie.context.search.signals import spoken_by
from annie.context.search.traits import Trait

_MOST_READ = 600
_LONG_ENOUGH = 120
_OWN_WORDS = 0.3


def overview(
    shelf: Shelf, question: Question, sense: Sense | None, limits: Period | None, count: int
) -> Rows:
    """The most telling turn of each conversation, longest conversation first; then the next."""
    catalog = shelf.catalog
    rows = catalog.during(overlap(question.period, limits) if question.period else limits)
    if question.people:
        rows = rows[catalog.spoken_by(question.named, rows)]
    rows = rows[np.argsort(catalog["time"][rows], kind="stable")]
    if question.wants_last:
        if question.asker and not question.people:
            rows = rows[spoken_by(catalog, question.asker, rows)]
        return rows[catalog["time"][rows] <= question.now][::-1][:count]
    most = max(count, _MOST_READ)
    # A period is sampled evenly; with none, it is the latest words that are wanted.
    rows = np.sort(rows[:: max(len(rows) // most, 1)] if question.period else rows[-most:])
    if not len(rows):
        return rows
    _, conversation, sizes = np.unique(
        catalog["conversation"][rows], return_inverse=True, return_counts=True
    )
    _, traits = shelf.contents.examine([], rows)
    telling = np.minimum(catalog["length"][rows] / _LONG_ENOUGH, 1) - (traits & Trait.ASKS > 0)
    if question.asker:
        telling += _OWN_WORDS * spoken_by(catalog, question.asker, rows)
    if sense and sense.covers(shelf, rows).all():
        wholes = sense.vectors.wholes(rows)
        gists = np.zeros((len(sizes), wholes.shape[1]), np.float32)
        np.add.at(gists, conversation, wholes / sizes[conversation, None])
        telling += (wholes * gists[conversation]).sum(axis=1)
    turn = np.empty(len(rows), np.int64)
    starts = np.repeat(np.cumsum(sizes) - sizes, sizes)
    turn[np.lexsort((-telling, conversation))] = np.arange(len(rows)) - starts
    weight = sizes[conversation] * bool(question.period)
    return rows[np.lexsort((-catalog["time"][rows], -weight, turn))[:count]]
