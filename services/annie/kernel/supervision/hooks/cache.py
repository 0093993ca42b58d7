"""Recent results from the web. Memory, notes and tasks are always read afresh."""

from collections import Counter, OrderedDict
from dataclasses import replace
from datetime import datetime, timedelta

from annie.core.clock import Clock
from annie.kernel.supervision.turn import Invocation, Turn
from annie.kernel.tools.result import ToolResult

_FRESH_FOR = timedelta(seconds=300)
_ENTRIES = 50
_COPY = "This is a copy from the last few minutes."


class ResponseCache:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._kept: OrderedDict[str, tuple[datetime, ToolResult]] = OrderedDict()

    def look_up(self, turn: Turn, invocation: Invocation) -> ToolResult | None:
        asked: Counter[str] = turn.scratch.setdefault("asked", Counter())
        asked[invocation.signature] += 1
        at, result = self._kept.get(invocation.signature, (None, None))
        # A task that asks a third time is watching for a change, which a copy would hide.
        is_polling = asked[invocation.signature] > 2
        if at is None or result is None or is_polling or abs(self._clock.now() - at) >= _FRESH_FOR:
            return None
        return replace(result, cacheable=False, alternatives=(*result.alternatives, _COPY))

    def keep(self, _turn: Turn, invocation: Invocation, result: ToolResult) -> ToolResult:
        if invocation.tool.has_effects:
            self._kept.clear()
        elif result.worked and result.cacheable:
            self._kept[invocation.signature] = (self._clock.now(), result)
            self._kept.move_to_end(invocation.signature)
            while len(self._kept) > _ENTRIES:
                self._kept.popitem(last=False)
        return result
