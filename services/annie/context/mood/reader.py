"""Reading a mood from words: a logistic regression on the embedder's vector and VADER's score.

It is fitted to `examples.txt`. The default embedder's weights are shipped beside that file, and any
other's are fitted when first needed.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from annie.context.mood.clauses import Span, between_pauses, felt_clauses
from annie.context.search.embedder import Embedder
from annie.core.files import replace_file
from annie.core.ids import derived_id

Numbers = NDArray[np.float64]

MOODS = ("low", "even", "high")
SHOWS = 0.5
"""From this chance on, words count as showing a mood. Small chances must not add up to one."""

_RULES = 2  # Raise it when the code reads differently, and everything is read again.
_EXAMPLES = files(__package__).joinpath("examples.txt").read_text("utf-8")
_SHARES = np.array([0.1, 0.8, 0.1])  # Most of what people say shows no mood.
_PENALTY = 2e-4
_STEPS = 400
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+\b")  # It would take up much of a short vector.
_MOST_PARTS = 4
_LOSS = re.compile(r"\b(?:died|death|passed away|funeral|cancer|miscarriage)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Reading:
    low: float = 0.0
    high: float = 0.0
    span: Span = (0, 0)
    """Where it showed most."""

    @property
    def valence(self) -> float:
        return self.high - self.low

    @property
    def shows(self) -> bool:
        return max(self.low, self.high) >= SHOWS


def labelled(listing: str) -> list[tuple[str, int]]:
    """Sentences, each with the place in `MOODS` of the heading that it stands under."""
    _, *sections = re.split(r"^\[(\w+)\]$", listing, flags=re.MULTILINE)
    return [
        (line, MOODS.index(mood))
        for mood, lines in zip(sections[::2], sections[1::2], strict=True)
        for line in lines.strip().splitlines()
    ]


def reader_name(embedder: Embedder) -> str:
    return derived_id(embedder.name, _EXAMPLES, _RULES)[:8]


def meaning(embedder: Embedder, text: str) -> Numbers:
    vector = embedder.encode(text).whole.astype(np.float64)
    return vector / (np.linalg.norm(vector) or 1)


class Reader:
    """Blocking. Fitting takes seconds, so its weights, which owe nothing to the owner, are kept."""

    def __init__(self, embedder: Embedder, downloads: Path) -> None:
        self._embedder = embedder
        self._vader = SentimentIntensityAnalyzer()
        name = f"mood-{reader_name(embedder)}.json"
        shipped, kept = files(__package__).joinpath(name), downloads / "models" / name
        try:
            weights = shipped if shipped.is_file() else kept
            self._weights = np.array(json.loads(weights.read_bytes()))
        except (OSError, ValueError):
            texts, moods = zip(*labelled(_EXAMPLES), strict=True)
            self._weights = _fitted(np.array([*map(self._features, texts)]), np.array(moods))
            with suppress(OSError):
                replace_file(
                    kept, json.dumps(self._weights.round(5).tolist()).encode(), durable=False
                )

    def _features(self, text: str) -> Numbers:
        score = self._vader.polarity_scores(text)["compound"]
        vector = meaning(self._embedder, _NAME.sub("someone", text))
        return np.append(vector, [max(score, 0), max(-score, 0), 1])

    def read(self, text: str) -> Reading:
        readings = [self._clause(text, span) for span in felt_clauses(text)]
        strongest = max(readings, key=lambda one: abs(one.valence), default=Reading())
        shown = [one for one in readings if one.shows] or [strongest]
        low, high = np.mean([(one.low, one.high) for one in shown], axis=0)
        # No error would hurt more than to call a bereavement the best part of a day.
        return Reading(float(low), 0 if _LOSS.search(text) else float(high), strongest.span)

    def _clause(self, text: str, span: Span) -> Reading:
        """Plain words beside a feeling dilute it, so its parts are read alone too."""
        parts = [one for one in between_pauses(text, span) if text.count(" ", *one) >= 2]
        whole, *alone = (
            self._words(text, one) for one in dict.fromkeys([span, *parts[:_MOST_PARTS]])
        )
        agreeing = [one for one in alone if one.valence * whole.valence > 0]
        return replace(max([whole, *agreeing], key=lambda one: abs(one.valence)), span=span)

    def _words(self, text: str, span: Span) -> Reading:
        clause = text[slice(*span)].replace("’", "'").rstrip(".")
        low, _, high = _chances(self._features(clause), self._weights)
        return Reading(float(low), float(high), span)


def _chances(features: Numbers, weights: Numbers) -> Numbers:
    odds = np.exp(features @ weights)
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _fitted(features: Numbers, moods: NDArray[np.int64]) -> Numbers:
    """Gradient descent with momentum. The last feature is the constant."""
    wanted = np.eye(len(MOODS))[moods]
    weights, step = np.zeros((2, features.shape[1], len(MOODS)))
    for _ in range(_STEPS):
        slope = features.T @ (_chances(features, weights) - wanted) / len(moods)
        slope[:-1] += _PENALTY * weights[:-1]
        step = 0.95 * step - slope
        weights = weights + step
    weights[-1] += np.log(_SHARES / wanted.mean(axis=0))
    return np.asarray(weights)
