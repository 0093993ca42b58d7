"""The call that is open now, as the rest of voice needs to know it."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from typing import Protocol

from annie.core.clock import Clock

_MOST_SPANS = 2_000


class Line(Protocol):
    async def tell(self, text: str, *, aloud: bool) -> None: ...

    def hang_up(self, reason: str) -> None: ...


@dataclass
class Span:
    """In epoch seconds."""

    since: float
    until: float = inf


class Calls:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._line: Line | None = None
        self._spans: deque[Span] = deque(maxlen=_MOST_SPANS)

    async def tell(self, text: str, *, aloud: bool) -> bool:
        """Show a text on the talk page, and say it if `aloud`. False if none is open."""
        if self._line is None:
            return False
        await self._line.tell(text, aloud=aloud)
        return True

    def covers(self, since: float, until: float) -> bool:
        """Whether a talk page was hearing the owner, or Annie was speaking, in that time."""
        spans = list(self._spans)  # The spool's thread asks too.
        return any(span.since <= until and since <= span.until for span in spans)

    @contextmanager
    def joined(self, line: Line) -> Iterator[None]:
        """One at a time: of two pages in a room, each would take her voice for the owner's."""
        if self._line:
            self._line.hang_up("The call went on from another page.")
        self._line = line
        try:
            yield
        finally:
            if self._line is line:
                self._line = None

    def begin_speech(self) -> Span:
        self._spans.append(Span(self._clock.now().timestamp()))
        return self._spans[-1]

    def end_speech(self, span: Span) -> None:
        span.until = min(span.until, self._clock.now().timestamp())
