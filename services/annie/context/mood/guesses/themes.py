"""Which theme, if any, a turn of the owner's speaks to."""

import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

import numpy as np

from annie.context.mood.clauses import Span, own_clauses
from annie.context.mood.reader import Numbers, Reading, meaning
from annie.context.search.embedder import Embedder
from annie.core.ids import derived_id
from annie.core.wire.mood import GuessKind

HINTS = r"matter|important|care about|comes? first|sorry|should|keep|again|forg[eo]t|late"
"""Without one of these, only words that show a mood are looked at."""

_NEAR_ENOUGH = 0.5
_DECLARES = re.compile(
    r"\b(?:matters?(?: \w+){0,2} to me|important to me|I(?: \w+ly)? care about|comes? first)\b",
    re.IGNORECASE,
)
_ADMITS = re.compile(
    r"\bsorry\b|\bI(?:['’](?:m|ve))?\b.{0,300}\b(?:should(?:n['’]t)?|keep|again|forgot|late)\b",
    re.IGNORECASE,
)
_DENIES = re.compile(r"\b(?:not|never|no longer)\b|n['’]t\b", re.IGNORECASE)
_WORDING: dict[GuessKind, str] = {
    "value": "My guess is that you value {}.",
    "blind_spot": "My guess, and I may be wrong, is that you tend towards {}.",
}


@dataclass(frozen=True)
class Theme:
    id: str
    kind: GuessKind
    text: str | None
    """None for sentences that only keep commonplaces away from the real themes."""
    like: tuple[str, ...]


def _themes() -> dict[str, Theme]:
    listing = tomllib.loads(files(__package__).joinpath("themes.toml").read_text("utf-8"))
    themes = (
        Theme(
            derived_id(kind, name)[:12],
            kind,
            _WORDING[kind].format(theme["guess"]) if "guess" in theme else None,
            tuple(theme["like"]),
        )
        for kind in _WORDING
        for name, theme in listing[kind].items()
    )
    return {theme.id: theme for theme in themes}


THEMES = _themes()


class ThemeFinder:
    """Blocking."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    def theme_of(self, text: str, reading: Reading) -> tuple[Theme, Span] | None:
        """A value needs gladness or a declaration; a blind spot, distress or an admission."""
        clauses: list[tuple[GuessKind, Span]] = []
        if reading.shows:
            clauses.append(("value" if reading.valence > 0 else "blind_spot", reading.span))
        for span in own_clauses(text):
            said = text[slice(*span)]
            if _DECLARES.search(said) and not _DENIES.search(said):
                clauses.append(("value", span))
            elif _ADMITS.search(said):
                clauses.append(("blind_spot", span))
        for kind, span in clauses:
            themes, vectors = self._sentences[kind]
            nearness = vectors @ meaning(self._embedder, text[slice(*span)])
            if nearness.max() >= _NEAR_ENOUGH and (theme := themes[nearness.argmax()]).text:
                return theme, span
        return None

    @cached_property
    def _sentences(self) -> dict[GuessKind, tuple[list[Theme], Numbers]]:
        found = {}
        for kind in _WORDING:
            themes = (theme for theme in THEMES.values() if theme.kind == kind)
            pairs = [(theme, like) for theme in themes for like in theme.like]
            vectors = np.array([meaning(self._embedder, like) for _, like in pairs])
            found[kind] = [theme for theme, _ in pairs], vectors
        return found
