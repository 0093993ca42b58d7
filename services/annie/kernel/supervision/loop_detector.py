"""Noticing that a task is going nowhere. It compares results as well as calls."""

import json
import re
from collections import deque
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from annie.core.ids import derived_id
from annie.kernel.models.protocol import Call
from annie.kernel.tools.result import ToolResult

Pattern = Literal["same_call", "cycle", "one_tool", "no_progress"]

_WINDOW = 20
# For each pattern, the count at which the model is warned and at which the task is stopped.
_LIMITS: dict[Pattern, tuple[int, int]] = {
    "same_call": (3, 5),
    "cycle": (2, 3),
    "one_tool": (4, 6),
    "no_progress": (5, 8),
}
_VOLATILE = re.compile(
    r"""
    \d{4}-\d\d-\d\d[T\s]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)? | \b\d\d?:\d\d:\d\d(?:\.\d+)?
    | \b1\d{9}(?:\d{3}|\.\d+)?\b | \b[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\b
    | \b(?:timestamp|elapsed|took|nonce|request.?id)\W{1,4}[\w.]+
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Loop:
    pattern: Pattern
    count: int
    stops: bool


@dataclass(frozen=True)
class _Seen:
    tool: str
    call: str
    result: str


class LoopDetector:
    """Make a new one for each request."""

    def __init__(self) -> None:
        self._seen: deque[_Seen] = deque(maxlen=_WINDOW)
        self._progressed: deque[bool] = deque(maxlen=_WINDOW)

    def observe(self, call: Call, result: ToolResult, has_effects: bool) -> Loop | None:
        arguments = json.dumps(call.parsed() or call.arguments, sort_keys=True)
        # Each new effect is progress, though every one is confirmed in the same words.
        effect = arguments if has_effects and result.worked else ""
        seen = _Seen(
            call.tool,
            derived_id(call.tool, arguments),
            derived_id(_VOLATILE.sub("", result.data), effect),
        )
        self._progressed.append(
            result.worked and all(seen.result != other.result for other in self._seen)
        )
        self._seen.append(seen)
        recent = zip(reversed(self._seen), reversed(self._progressed), strict=True)
        stalled = [seen for seen, _ in takewhile(lambda pair: not pair[1], recent)]
        # Work that moves on in between may come back to the same call without being in a loop.
        since_progress = list(self._seen)[-len(stalled) - 1 :]
        counts: dict[Pattern, int] = {
            "same_call": since_progress.count(seen),
            "cycle": max(self._repeats(period) for period in (2, 3, 4)),
            "one_tool": sum(other.tool == seen.tool for other in stalled),
            "no_progress": len(stalled),
        }
        loops = [
            Loop(pattern, count, stops=count >= _LIMITS[pattern][1])
            for pattern, count in counts.items()
            if count >= _LIMITS[pattern][0]
        ]
        return max(loops, key=lambda loop: loop.stops, default=None)

    def _repeats(self, period: int) -> int:
        """How many times in a row the last `period` calls have come round."""
        seen = list(self._seen)[::-1]
        cycle = seen[:period]
        if len(set(cycle)) < 2:
            return 0
        rounds = (seen[start : start + period] for start in range(0, len(seen), period))
        return len(list(takewhile(cycle.__eq__, rounds)))
