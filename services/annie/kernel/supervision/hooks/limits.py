"""Calls that are refused before they are made."""

from collections import defaultdict, deque
from collections.abc import Collection
from datetime import datetime, timedelta

from annie.core.clock import Clock
from annie.core.fetching.guard import Forbidden, checked_url
from annie.kernel.supervision.turn import Invocation, Turn
from annie.kernel.tools.result import ToolResult, blocked, transient

_MINUTE = timedelta(minutes=1)


def guard_address(
    allowed: Collection[str], _turn: Turn, invocation: Invocation
) -> ToolResult | None:
    if invocation.tool.address:
        try:
            checked_url(invocation.values[invocation.tool.address], allowed)
        except Forbidden as reason:
            return blocked("forbidden_address", str(reason))
    return None


class RateLimit:
    """Across all tasks, so that Annie is a polite visitor."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._calls: dict[str, deque[datetime]] = defaultdict(deque)

    def check(self, _turn: Turn, invocation: Invocation) -> ToolResult | None:
        if (limit := invocation.tool.calls_a_minute) is None:
            return None
        now, calls = self._clock.now(), self._calls[invocation.tool.name]
        while calls and abs(now - calls[0]) >= _MINUTE:
            calls.popleft()
        if len(calls) >= limit:
            wait = (calls[0] + _MINUTE - now).total_seconds()
            return transient("rate_limited", f"This tool may be used {limit} times a minute.", wait)
        calls.append(now)
        return None
