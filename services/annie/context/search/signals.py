"""What can be measured of each candidate. Ranking and confidence both weigh these."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from annie.context.search.candidates import DAY, Sense
from annie.context.search.catalog import NO_ROW, Catalog, Period, Rows
from annie.context.search.embedder import Vector
from annie.context.search.people import Person
from annie.context.search.question import Question
from annie.context.search.shelf import Shelf
from annie.context.search.traits import Trait

Flags = NDArray[np.bool_]

_UNRELATED = 0.05
"""How alike two unrelated words are."""
_SAME_WORD = 0.8
_SPELT_THE_SAME = 0.7
"""The least that the very word counts for, in another sense or beyond where the model read."""
_MEANING_OF_EVERY_WORD = 0.6
"""Stands in for the cosine of a row that has no vector yet."""
_LENT = {"previous": (0.9, 0.7, 0.5), "next": (0.7, 0.5)}
"""How much of a word carries over from the turns on each side, nearest first."""


@dataclass(frozen=True)
class Signals:
    """Each has a value for every row. Those by topic have a line for every topic."""

    rows: Rows
    time: NDArray[np.float64]
    length: Rows
    traits: Rows
    opens: Flags
    previous: Rows
    """The place of the turn before; one past the end if it is not a candidate."""
    sitting: Rows
    """A number shared by the rows of one conversation on one day."""
    wholes: Vector
    """Each row's vector; zeros if it has none yet."""
    meaning: Vector
    is_legible: bool
    weights: Vector
    spelt: Flags
    own: Vector
    """By topic: how well the row's own words match it."""
    nearby: Vector
    """By topic: the same, with help from the turns around it."""
    has_speaker: Flags
    by_subject: Flags
    by_named: Flags
    mentions_named: Flags
    by_asker: Flags
    mentions_asker: Flags

    def has(self, traits: int) -> Flags:
        return (self.traits & int(traits)).astype(bool)

    def during(self, period: Period) -> Flags:
        return (self.time >= period[0]) & (self.time < period[1])

    def of_previous(self, values: NDArray[np.generic]) -> Vector:
        return _at(values, self.previous)

    def best_in_sitting(self, values: NDArray[np.generic]) -> Vector:
        order, starts = self._by_sitting
        best: Vector = np.maximum.reduceat(values[..., order].astype(np.float32), starts, axis=-1)
        return best[..., self.sitting]

    @cached_property
    def named_took_part(self) -> Flags:
        """Someone the question names spoke in the row's sitting, or was spoken of."""
        return self.best_in_sitting(self.by_named | self.mentions_named) > 0

    @cached_property
    def asker_took_part(self) -> Flags:
        return self.best_in_sitting(self.by_asker) > 0

    @cached_property
    def _by_sitting(self) -> tuple[Rows, Rows]:
        order = np.argsort(self.sitting, kind="stable")
        return order, np.flatnonzero(np.diff(self.sitting[order], prepend=-1))


def measure(shelf: Shelf, question: Question, sense: Sense | None, rows: Rows) -> Signals:
    catalog, topics = shelf.catalog, question.topics
    asker = question.asker or Person(set())
    mentions = [person.mention for person in (*question.people, asker) if person.mention]
    met, traits = shelf.contents.examine([topic.probe for topic in topics] + mentions, rows)
    spelt, mentioned = met[: len(topics)], met[len(topics) :]
    embedded = sense.covers(shelf, rows) if sense else np.zeros(len(rows), bool)
    wholes, meaning, own = _match(sense, rows, embedded, spelt)
    nearby = own
    for side, shares in _LENT.items():
        others = rows
        for share in shares:
            others = catalog.beside(others, side)
            nearby = np.maximum(nearby, share * _at(own, _places(rows, others)))
    rarity = np.array([topic.rarity for topic in topics], np.float32)
    previous, time = catalog.beside(rows, "previous"), catalog["time"][rows]
    spoke = [spoken_by(catalog, person, rows) for person in question.people]
    nobody = np.zeros(len(rows), bool)
    sittings = catalog["conversation"][rows] ^ (time // DAY).astype(np.int64)
    return Signals(
        rows=rows,
        time=time,
        length=catalog["length"][rows],
        traits=traits,
        opens=catalog.beside(previous, "previous") == NO_ROW,
        previous=_places(rows, previous),
        sitting=np.unique(sittings, return_inverse=True)[1],
        wholes=wholes,
        meaning=meaning,
        is_legible=not sense or sense.asked.is_legible,
        weights=rarity / max(rarity.sum(), 1e-9),
        spelt=spelt,
        own=own,
        nearby=nearby,
        has_speaker=~catalog.spoken_by(shelf.speakers.unnamed, rows),
        by_subject=spoke[0] if spoke else nobody,
        by_named=np.logical_or.reduce([nobody, *spoke]),
        mentions_named=np.logical_or.reduce(mentioned[: len(spoke)]),
        by_asker=spoken_by(catalog, asker, rows),
        mentions_asker=np.logical_or.reduce(mentioned[len(spoke) :])
        | (traits & Trait.LISTENER.value > 0),
    )


def _match(
    sense: Sense | None, rows: Rows, embedded: Flags, spelt: Flags
) -> tuple[Vector, Vector, Vector]:
    wholes = np.zeros((len(rows), len(sense.asked.whole) if sense else 1), np.float32)
    own = spelt.astype(np.float32)
    meaning = _MEANING_OF_EVERY_WORD * own.mean(axis=0)
    if sense and embedded.any():
        wholes[embedded] = sense.vectors.wholes(rows[embedded])
        meaning = np.where(embedded, wholes @ sense.asked.whole, meaning)
        likeness = sense.vectors.word_likeness(sense.asked.words, rows[embedded])
        alike = np.clip((likeness - _UNRELATED) / (_SAME_WORD - _UNRELATED), 0, 1)
        floor = np.where(sense.asked.words.any(axis=1, keepdims=True), _SPELT_THE_SAME, 1)
        own[:, embedded] = np.maximum(alike, floor * spelt[:, embedded])
    return wholes, meaning, own


def spoken_by(catalog: Catalog, person: Person, rows: Rows) -> Flags:
    spoke = catalog.spoken_by(person.speakers, rows)
    return spoke | catalog["is_owner"][rows] if person.is_owner else spoke


def _places(rows: Rows, others: Rows) -> Rows:
    places = np.searchsorted(rows, others)
    return np.where(rows.take(places, mode="clip") == others, places, len(rows))


def _at(values: NDArray[np.generic], places: Rows) -> Vector:
    taken: Vector = values.take(places, axis=-1, mode="clip").astype(np.float32)
    return taken * (places < len(places))
