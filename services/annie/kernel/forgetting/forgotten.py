"""Copies are found by the segment ids that they carry, and by fingerprints of their words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from annie.core.fingerprints import shows
from annie.core.wire.forgetting import Purge


@dataclass(frozen=True)
class Forgotten:
    segments: frozenset[str]
    cited: frozenset[str]
    """These and their borrowers: what cites one may hold the words."""
    prints: frozenset[int]
    spans: tuple[tuple[datetime, datetime], ...]

    @classmethod
    def by(cls, purges: Sequence[Purge]) -> Self:
        segments = frozenset(one for purge in purges for one in purge.segments)
        return cls(
            segments,
            segments.union(*(purge.borrowers for purge in purges)),
            frozenset(one for purge in purges for one in purge.prints),
            tuple(span for purge in purges for span in purge.spans),
        )

    def shows_in(self, text: str) -> bool:
        return bool(self.prints) and shows(self.prints, text)

    def is_in(self, value: object) -> bool:
        """Anywhere in a JSON value."""
        return any(map(self.shows_in, _texts(value))) or not self.cited.isdisjoint(_cited(value))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)


def _cited(value: object) -> Iterator[str]:
    if isinstance(value, dict) and "quote" in value:
        yield value.get("id", "")
    elif isinstance(value, dict) and isinstance(value.get("cited"), list):
        yield from map(str, value["cited"])
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _cited(part)
