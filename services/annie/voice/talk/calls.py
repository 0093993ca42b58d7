"""The calls that are open now, as the rest of voice needs to know them."""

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


@dataclass
class Span:
    """In epoch seconds."""

    since: float
    until: float = inf


class Calls:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lines: list[Line] = []
        self._spans: deque[Span] = deque(maxlen=_MOST_SPANS)

    async def tell(self, text: str, *, aloud: bool) -> bool:
        """Show a text on the newest talk page, and say it if `aloud`. False if none is open."""
        if not self._lines:
            return False
        await self._lines[-1].tell(text, aloud=aloud)
        return True

    def covers(self, since: float, until: float) -> bool:
        """Whether a talk page was hearing the owner, or Annie was speaking, in that time."""
        spans = list(self._spans)  # The spool's thread asks too.
        return any(span.since <= until and since <= span.until for span in spans)

    @contextmanager
    def joined(self, line: Line) -> Iterator[None]:
        self._lines.append(line)
        try:
            yield
        finally:
            self._lines.remove(line)

    def begin_speech(self) -> Span:
        self._spans.append(Span(self._clock.now().timestamp()))
        return self._spans[-1]

    def end_speech(self, span: Span) -> None:
        span.until = min(span.until, self._clock.now().timestamp())
