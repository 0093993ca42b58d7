"""Where one conversation ends and the next begins, when the sender does not say."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.core.database import Pool
from annie.core.ids import derived_id


@dataclass
class _Span:
    id: str
    started_at: datetime
    ended_at: datetime
    closed: bool = False


class Boundaries:
    """Places one batch of turns, oldest first. Each channel has its own conversations."""

    def __init__(self, pool: Pool, gap: timedelta) -> None:
        self._pool = pool
        self._gap = gap
        self._current: dict[str, _Span] = {}
        self.opened: dict[str, str] = {}
        self.closed: list[str] = []

    async def place(
        self, channel: str, turn_id: str, start: datetime, end: datetime, *, opens: bool = False
    ) -> str:
        span = self._current.get(channel)
        if span is None or not self._takes(span, start, end):
            span = await self._stored_span(channel, start, end)
        if span and opens:
            self.closed.append(span.id)
        if span is None or opens:
            span = _Span(f"{start:%Y%m%d-%H%M%S}-{derived_id(turn_id)[:8]}", start, end)
            self.opened[span.id] = channel
        span.ended_at = max(span.ended_at, end)
        self._current[channel] = span
        return span.id

    def _takes(self, span: _Span, start: datetime, end: datetime) -> bool:
        if span.closed:
            return span.started_at <= start <= span.ended_at
        return span.started_at - end < self._gap and start - span.ended_at < self._gap

    async def _stored_span(self, channel: str, start: datetime, end: datetime) -> _Span | None:
        """The conversation under way at `start`, or else the one about to begin."""
        nearest = await self._pool.fetch(
            """
            (SELECT id, started_at, ended_at, closed FROM conversations
             WHERE channel = $1 AND started_at <= $2 ORDER BY started_at DESC LIMIT 1)
            UNION ALL
            (SELECT id, started_at, ended_at, closed FROM conversations
             WHERE channel = $1 AND started_at > $2 ORDER BY started_at LIMIT 1)
            """,
            channel,
            start,
        )
        spans = (_Span(**row) for row in nearest)
        return next((span for span in spans if self._takes(span, start, end)), None)
