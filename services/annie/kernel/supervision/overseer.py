"""Reading each round's results: advice on failures, warnings, and the stop."""

from collections import Counter
from dataclasses import replace

from annie.core.audit import Auditor
from annie.core.creatures import Creature
from annie.core.wire.fields import storable
from annie.kernel.models.protocol import Call
from annie.kernel.queue.job import GaveUp
from annie.kernel.supervision.dispatch import report_strategy
from annie.kernel.supervision.error_router import Adviser
from annie.kernel.supervision.loop_detector import LoopDetector
from annie.kernel.supervision.turn import Turn
from annie.kernel.tools.result import ToolResult

Tried = list[tuple[Call, ToolResult]]

_WARNING = "You are repeating yourself and getting nothing new. Do something else, or answer now."
_MOST_LISTED = 6


class Overseer:
    def __init__(self, turn: Turn, audit: Auditor) -> None:
        self._turn = turn
        self._audit = audit
        self._detector = LoopDetector()
        self._adviser = Adviser(turn.tools)
        self._has_warned = False
        self.warnings = 0
        """In a row. The loop waits longer after each, in case the task is polling."""

    def review(self, tried: Tried, count: int, *, is_replay: bool) -> list[ToolResult]:
        """The last `count` results, with advice. A replay rebuilds state, and reports nothing."""
        reviewed, loop = [], None
        for call, result in tried[-count:]:
            tool = self._turn.tools.get(call.tool)
            loop = self._detector.observe(call, result, bool(tool and tool.has_effects))
            reviewed.append(self._advised(result, is_replay))
        # A round is judged by how it ends, and a model is always warned before it is stopped.
        loop = loop and replace(loop, stops=loop.stops and self._has_warned)
        self._has_warned |= loop is not None
        self.warnings = self.warnings + 1 if loop and reviewed[-1].worked else 0
        if loop and (loop.stops or not is_replay):
            self._audit.emit(
                Creature.GOLEM,
                "loop_detected",
                "stop" if loop.stops else "warn",
                "The pattern {pattern} reached a count of {count}.",
                task_id=self._turn.job.task_id,
                alternatives=["warn" if loop.stops else "stop", "carry_on"],
                pattern=loop.pattern,
                count=loop.count,
            )
        if loop and loop.stops:
            raise gave_up("I was going round in circles", tried)
        if loop:
            reviewed[-1] = replace(
                reviewed[-1], alternatives=(*reviewed[-1].alternatives, _WARNING)
            )
        return reviewed

    def _advised(self, result: ToolResult, is_replay: bool) -> ToolResult:
        if result.worked:
            return result
        strategy = self._adviser.advise(result)
        if not is_replay:
            report_strategy(self._audit, self._turn, strategy, result)
        return replace(result, alternatives=(*result.alternatives, strategy.advice or ""))


def gave_up(because: str, tried: Tried) -> GaveUp:
    """A reply that says what was tried, and what came of it."""
    times = Counter(_described(call) for call, _ in tried)
    outcomes = {
        _described(call): "It worked." if result.worked else result.data for call, result in tried
    }
    lines = [
        f"- {what}{f', {times[what]} times' * (times[what] > 1)}: {outcome}"
        for what, outcome in list(outcomes.items())[-_MOST_LISTED:]
    ]
    return GaveUp(
        "\n".join([f"I stopped, because {because}.", *["I tried:"] * bool(lines), *lines])
    )


def _described(call: Call) -> str:
    values = ", ".join(str(value) for value in (call.parsed() or {}).values())
    return storable(f"{call.tool} ({values[:150]})" if values else call.tool)
