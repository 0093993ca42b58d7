"""Ordering candidates. A turn is judged with its neighbours, its conversation and its speaker."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from annie.context.search.catalog import NO_ROW, Limits, Rows
from annie.context.search.index import Index
from annie.context.search.question import Question

Scores = NDArray[np.float32]

_CANDIDATES = 200
_KEYWORDS = 0.6
_PREVIOUS = 0.3
_ANSWERS_A_QUESTION = 0.25
_NEXT = 0.15
_CONVERSATION = 0.4
_NAMED_SPEAKER = 0.2
_BREVITY = 0.2


@dataclass(frozen=True)
class Ranked:
    row: int
    score: float
    similarity: float
    neighbours: list[int]


def rank(index: Index, question: Question, limits: Limits, count: int) -> list[Ranked]:
    catalog = index.catalog
    vector = index.embedder.embed(question.text)
    naming = {term for terms in question.speakers.values() for term in terms}
    terms = [term for term in question.terms if term not in naming] or question.terms
    hits = index.keywords.best(terms, limits, max(count, 5 * _CANDIDATES))
    full_marks = sum(map(index.keywords.rarity, terms)) or 1.0

    wanted = max(count, _CANDIDATES)
    nearest = index.vectors.nearest(vector, catalog.allowed(limits), wanted)
    seeds = np.concatenate([nearest, np.array(list(hits)[:wanted], np.int64)])
    seeds = seeds[catalog.visible(seeds, limits)]
    rows = np.unique(
        np.concatenate([seeds, catalog.rows["previous"][seeds], catalog.rows["next"][seeds]])
    )
    rows = rows[catalog.visible(rows, limits)]
    if not len(rows):
        return []

    def relevance(of: Rows) -> Scores:
        keywords = np.array([hits.get(row, 0.0) for row in of.tolist()], np.float32)
        return index.vectors.similarity(vector, of) + _KEYWORDS * keywords / full_marks

    entries = catalog.rows[rows]
    before, after = (
        np.where(catalog.visible(entries[side], limits), entries[side], NO_ROW)
        for side in ("previous", "next")
    )
    own = relevance(rows)
    usual = np.quantile(own, 0.1)

    def lent_by(neighbours: Rows) -> Scores:
        lent = np.maximum(relevance(np.maximum(neighbours, 0)) - usual, 0)
        return np.where(neighbours == NO_ROW, 0, lent)

    _, conversations = np.unique(entries["conversation"], return_inverse=True)
    best_in_conversation = np.zeros(conversations.max() + 1, np.float32)
    np.maximum.at(best_in_conversation, conversations, own)
    named = [catalog.speakers[speaker] for speaker in question.speakers]
    scores = (
        own
        + (_PREVIOUS + _ANSWERS_A_QUESTION * catalog.rows["asks"][before]) * lent_by(before)
        + _NEXT * lent_by(after)
        + _CONVERSATION * best_in_conversation[conversations]
        + _NAMED_SPEAKER * np.isin(entries["speaker"], named)
        - _BREVITY * np.clip(1 - entries["length"] / 120, 0, 1)
    )
    order = np.lexsort((-entries["time"], -scores))[:count]
    similarity = index.vectors.similarity(vector, rows[order])
    return [
        Ranked(
            row=int(rows[i]),
            score=float(scores[i]),
            similarity=float(cosine),
            neighbours=[int(row) for row in (before[i], after[i]) if row != NO_ROW],
        )
        for i, cosine in zip(order, similarity, strict=True)
    ]
