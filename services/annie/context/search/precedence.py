"""Indexing stands aside for a search, which would otherwise queue for the cores and the GIL."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Event
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")

_LONGEST_PAUSE = 0.1
"""Seconds. Work then goes on for as long again, so that a stream of searches cannot starve it."""


class Precedence:
    def __init__(self) -> None:
        self._searches = 0
        self._clear = Event()
        self._clear.set()
        self._insists_until = 0.0

    @contextmanager
    def searching(self) -> Iterator[None]:
        """For the event loop only."""
        self._searches += 1
        self._clear.clear()
        try:
            yield
        finally:
            self._searches -= 1
            if not self._searches:
                self._clear.set()

    def between_searches(self, items: Iterable[Item]) -> Iterator[Item]:
        """For other threads: each item, once no search is under way."""
        for item in items:
            if monotonic() >= self._insists_until and not self._clear.wait(_LONGEST_PAUSE):
                self._insists_until = monotonic() + _LONGEST_PAUSE
            yield item
