"""Making one tool call: allowed, approved, journalled, and with its effects never twice."""

import asyncio
from dataclasses import replace

import structlog
from pydantic import ValidationError

from annie.core.audit import Auditor
from annie.core.background import to_the_end
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import Refused, Unavailable
from annie.kernel.approvals.policy import judge
from annie.kernel.approvals.store import ApprovalStore
from annie.kernel.models.protocol import Call
from annie.kernel.queue.job import Pause
from annie.kernel.supervision.error_router import RETRY_RAW, WAIT, Strategy, chain_for, retry_for
from annie.kernel.supervision.hooks.chain import Hooks
from annie.kernel.supervision.refusals import path_of
from annie.kernel.supervision.turn import Invocation, Turn
from annie.kernel.tools.result import Status, ToolResult, blocked, permanent, transient
from annie.kernel.tools.tool import Tier, Use

log = structlog.get_logger()

_DEFAULT_WAIT = 2
_NOT_REPEATED = "Nothing was done now: this call was made earlier in the task, and then gave:"
_UNKNOWN = blocked(
    "interrupted", "This call was interrupted, and may or may not have taken effect."
)


class Dispatcher:
    def __init__(
        self, hooks: Hooks, approvals: ApprovalStore, clock: Clock, audit: Auditor, *, retries: bool
    ) -> None:
        self._hooks = hooks
        self._approvals = approvals
        self._clock = clock
        self._audit = audit
        self._retries = retries

    async def dispatch(self, turn: Turn, step: str, call: Call) -> ToolResult:
        invocation = _checked(turn, step, call)
        if isinstance(invocation, ToolResult):
            return invocation
        url = invocation.values[invocation.tool.address] if invocation.tool.address else ""
        # Like calls in one reply take turns, so that the second finds what came of the first.
        async with turn.locks[invocation.tool.lane or path_of(url) or invocation.signature]:
            result = turn.journal.recall(step, ToolResult)
            if result is None:
                try:
                    result = turn.refusals.of(url) or await self._authorised(turn, invocation)
                except Refused as refusal:  # By the tool's `concern`, so nobody is asked in vain.
                    result = permanent("refused", str(refusal))
                await turn.journal.record(step, result)
            if url:
                turn.refusals.note(url, result)
        return result

    async def _authorised(self, turn: Turn, invocation: Invocation) -> ToolResult:
        tool, mark = invocation.tool, f"once:{invocation.signature}"
        if turn.journal.was_interrupted(mark) and not tool.idempotent:
            return _UNKNOWN
        earlier = turn.journal.recall(mark, ToolResult)
        # An approval is good for one call. Without one, a plain refusal may be tried again.
        may_retry = earlier and earlier.status is Status.ERROR_PERMANENT and tool.tier < Tier.ASK
        may_retry = may_retry and tool.has_effects and not tool.concern
        if earlier and not (may_retry and not turn.exposure.untrusted):
            return replace(earlier, alternatives=(_NOT_REPEATED,))
        concern = (
            await tool.concern(invocation.arguments, _use(turn, invocation))
            if tool.concern
            else None
        )
        is_lowered = await self._approvals.must_ask(turn.job, tool.name)
        verdict = judge(
            tool, invocation.values, turn.exposure, turn.allowed_sites, concern, is_lowered
        )
        if verdict.tier >= Tier.ASK:
            approval = await self._approvals.request(
                turn.job, tool.name, invocation.values, verdict
            )
            if approval.state != "approved":
                return blocked(
                    "not_allowed", f"The owner did not approve this call ({approval.state})."
                )
        if tool.resumes or (verdict.tier < Tier.ASK and not tool.has_effects):
            return await self._with_retry(turn, invocation)
        if tool.stops_at_once:
            return await self._once(turn, invocation, mark)
        # A stop waits for the outcome. Only a crash can leave it unknown.
        return await to_the_end(self._once(turn, invocation, mark))

    async def _once(self, turn: Turn, invocation: Invocation, mark: str) -> ToolResult:
        unknown = (
            f"I was interrupted while using {invocation.tool.name}, so I can't tell whether it "
            "took effect. I have not done it again."
        )
        await turn.journal.begin(mark, unknown)
        result = await self._attempt(turn, invocation)
        if result.error_type in ("timeout", "crashed"):
            return _UNKNOWN
        tells = invocation.tool.has_effects and invocation.tool.tier >= Tier.TELL and result.worked
        await turn.journal.complete(mark, result, (result.notice or result.data) if tells else None)
        return result

    async def _with_retry(self, turn: Turn, invocation: Invocation) -> ToolResult:
        result = await self._attempt(turn, invocation)
        strategy = None if result.worked or not self._retries else retry_for(invocation, result)
        if strategy is None:
            return result
        report_strategy(self._audit, turn, strategy, result)
        if strategy is WAIT:
            await self._clock.sleep(
                _DEFAULT_WAIT if result.retry_after is None else result.retry_after
            )
        if strategy is RETRY_RAW:
            invocation = replace(
                invocation, arguments=invocation.arguments.model_copy(update={"raw": True})
            )
        return await self._attempt(turn, invocation)

    async def _attempt(self, turn: Turn, invocation: Invocation) -> ToolResult:
        instead = (hook(turn, invocation) for hook in self._hooks.before_tool)
        result = next(filter(None, instead), None) or await self._lit(turn, invocation)
        for hook in self._hooks.after_tool:
            result = hook(turn, invocation, result)
        return result

    async def _lit(self, turn: Turn, invocation: Invocation) -> ToolResult:
        tool = invocation.tool
        if tool.creature is None:
            return await _run(turn, invocation)
        with self._audit.working(tool.creature, turn.job.task_id) as work:
            try:
                result = await _run(turn, invocation)
            except Pause:
                work.finish("work_stopped", "paused", "It will resume from its last step.")
                raise
            work.finish(
                "tool_used",
                "worked" if result.worked else "failed",
                "{tool} gave {status} in {milliseconds} ms.",
                failed=not result.worked,
                tool=tool.name,
                status=result.status.value,
                error_type=result.error_type,
            )
        return result


def _checked(turn: Turn, step: str, call: Call) -> Invocation | ToolResult:
    tool = turn.tools.get(call.tool)
    if tool is None:
        return blocked("not_allowed", "There is no such tool for this task.")
    try:
        return Invocation(tool, tool.arguments.model_validate(call.parsed()), step)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, e['loc'])) or 'arguments'}: {e['msg']}" for e in error.errors()
        )
        return permanent("bad_call", "; ".join(faults))


def _use(turn: Turn, invocation: Invocation) -> Use:
    return Use(turn.job, turn.exposure, turn.scratch, turn, invocation.step)


async def _run(turn: Turn, invocation: Invocation) -> ToolResult:
    tool = invocation.tool
    try:
        async with asyncio.timeout(tool.seconds):
            return await tool.run(invocation.arguments, _use(turn, invocation))
    except TimeoutError:
        return transient("timeout", f"There was no answer in {tool.seconds:.0f} seconds.")
    except Refused as refusal:
        return permanent("refused", str(refusal))
    except (Unavailable, Pause):
        raise
    except Exception as error:
        log.error("tool_failed", tool=tool.name, error=error)
        return transient("crashed", "The tool failed.")


def report_strategy(audit: Auditor, turn: Turn, strategy: Strategy, result: ToolResult) -> None:
    audit.emit(
        Creature.GOLEM,
        "strategy_selected",
        "recover" if strategy.name != "report_failure" else "give_up",
        "The next step in the chain for {error_type} is {strategy}.",
        task_id=turn.job.task_id,
        alternatives=[other.name for other in chain_for(result) if other != strategy],
        error_type=result.error_type,
        strategy=strategy.name,
    )
