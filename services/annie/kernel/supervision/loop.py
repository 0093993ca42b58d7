"""The loop: ask the model, make its calls, and go round until it answers."""

import asyncio
from dataclasses import dataclass, replace

import structlog

from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import AnnieError
from annie.core.outages import OUTAGES
from annie.core.wire.fields import storable
from annie.kernel.approvals.exposure import links_in
from annie.kernel.approvals.store import ApprovalStore
from annie.kernel.models.pool import ModelPool
from annie.kernel.models.protocol import Call, Message, ModelFailed, Prompt, Reply
from annie.kernel.models.schema_tools import as_plain_messages
from annie.kernel.queue.job import AwaitingApproval, Pause, Preempted
from annie.kernel.supervision.dispatch import Dispatcher
from annie.kernel.supervision.hooks.chain import Hooks
from annie.kernel.supervision.hooks.footnotes import vouched_for
from annie.kernel.supervision.hooks.replies import is_stray_call, shown_so_far
from annie.kernel.supervision.overseer import Overseer, Tried, gave_up
from annie.kernel.supervision.turn import Turn
from annie.kernel.tools.result import ToolResult, permanent

log = structlog.get_logger()

_EXPECTED: tuple[type[Exception], ...] = (Pause, AnnieError, *OUTAGES)
_PLAIN_ROUNDS = 3
_CALLS_A_REPLY = 10
_TOO_MANY = permanent(
    "bad_call", f"Only {_CALLS_A_REPLY} calls are made at once. This and any after it were not."
)
_WRAP_UP = "Use no more tools. Answer now with what you have, and say what is left undone."
_SAY_AGAIN = "That was neither an answer nor a call of a tool on offer. Answer in plain words."


@dataclass(frozen=True)
class Outcome:
    reply: Reply
    tried: Tried


class Supervisor:
    def __init__(
        self,
        models: ModelPool,
        approvals: ApprovalStore,
        hooks: Hooks,
        bare: Hooks,
        clock: Clock,
        audit: Auditor,
    ) -> None:
        self._models = models
        self._hooks = hooks
        self._bare = bare
        self._dispatcher = Dispatcher(hooks, approvals, clock, audit, retries=True)
        self._plain_dispatcher = Dispatcher(bare, approvals, clock, audit, retries=False)
        self._clock = clock
        self._audit = audit

    async def run(self, turn: Turn) -> Outcome:
        try:
            return await self._loop(turn, Overseer(turn, self._audit))
        except _EXPECTED:
            raise
        except Exception as error:
            log.error("supervision_failed", task=turn.job.task_id, error=error)
            self._audit.emit(
                Creature.PHOENIX_ASH,
                "self_heal",
                "plain_loop",
                "Supervision failed ({error}), so a plain loop has {rounds} rounds to finish.",
                task_id=turn.job.task_id,
                alternatives=["fail_the_task"],
                error=type(error).__name__,
                rounds=_PLAIN_ROUNDS,
            )
            with self._audit.working(Creature.PHOENIX_ASH, turn.job.task_id):
                return await self._loop(turn, None)

    async def call(self, turn: Turn, *calls: Call) -> list[ToolResult]:
        """Calls that code chose, under the same rules as a model's."""
        return await self._call_all(turn, calls, self._dispatcher)

    async def _loop(self, turn: Turn, overseer: Overseer | None) -> Outcome:
        messages, tried = list(turn.brief.messages), Tried()
        number = fresh = 0
        while True:
            number += 1
            reply = turn.journal.recall(f"model:{number}", Reply)
            if reply is None:
                fresh += 1
                is_last = (
                    number >= turn.rounds
                    or turn.control.is_overdue()
                    or (not overseer and fresh > _PLAIN_ROUNDS)
                )
                reply = await self._ask(
                    turn, messages, number, self._hooks if overseer else self._bare, is_last
                )
                if reply.calls and is_last:
                    raise gave_up("it was taking too long", tried)
                await turn.journal.record(f"model:{number}", reply)
            if not reply.calls:
                return Outcome(reply, tried)
            is_replay = turn.journal.recall(f"model:{number + 1}", Reply) is not None
            if overseer and overseer.warnings and not is_replay:
                await self._clock.sleep(min(overseer.warnings, 3))
            results = await self._call_all(
                turn, reply.calls, self._dispatcher if overseer else self._plain_dispatcher
            )
            messages.append(Message("assistant", reply.text, reply.calls))
            # Servers want every tool in the history declared, also one that was called unoffered.
            turn.offer(call.tool for call in reply.calls)
            turn.offer(name for result in results for name in result.offers)
            tried += zip(reply.calls, results, strict=True)
            if overseer:
                results = overseer.review(tried, len(results), is_replay=is_replay)
            messages += [
                Message("tool", result.for_model(), answers=call)
                for call, result in zip(reply.calls, results, strict=True)
            ]

    async def _ask(
        self, turn: Turn, messages: list[Message], number: int, hooks: Hooks, is_last: bool
    ) -> Reply:
        if turn.control.should_yield():
            raise Preempted
        names = turn.brief.offered
        prompt = Prompt(
            turn.brief.system, messages, [turn.tools[n].spec for n in names if n in turn.tools]
        )
        for before in hooks.before_model:
            prompt = before(turn, prompt)
        if is_last or not prompt.tools:
            closing = [Message("user", _WRAP_UP)] * is_last
            prompt = Prompt(prompt.system, as_plain_messages([*prompt.messages, *closing]))
        for _ in range(2):
            reply = await self._models.complete(
                prompt,
                turn.brief.backends,
                turn.job.priority,
                lambda text: turn.control.progress(
                    vouched_for(turn, shown_so_far(text), is_whole=False)
                ),
            )
            for after in hooks.after_model:
                reply = after(turn, reply)
            reply = self._checked(turn, reply)
            if reply.calls or (reply.text and not is_stray_call(reply.text)):
                return replace(reply, calls=_numbered(reply.calls, number))
            *earlier, last = prompt.messages
            prompt = replace(
                prompt, messages=[*earlier, replace(last, text=f"{last.text}\n\n({_SAY_AGAIN})")]
            )
        raise ModelFailed("no_answer", "The model gave no usable answer, twice.")

    def _checked(self, turn: Turn, reply: Reply) -> Reply:
        if (text := vouched_for(turn, reply.text, is_whole=True)) == reply.text:
            return reply
        said = "The reply made more of her footnotes than they bear."
        self._audit.emit(Creature.PHOENIX, "reply_checked", "cut", said, task_id=turn.job.task_id)
        return replace(reply, text=text, is_cut=False)

    async def _call_all(
        self, turn: Turn, calls: tuple[Call, ...], dispatcher: Dispatcher
    ) -> list[ToolResult]:
        """In parallel. All end, and are journalled, before one's pause or failure is raised."""
        turn.written |= links_in(
            str(value) for call in calls for value in (call.parsed() or {}).values()
        )

        async def make(call: Call) -> ToolResult:
            result = await dispatcher.dispatch(turn, f"tool:{call.id}", call)
            turn.made[call.id] = call, result
            return result

        try:
            outcomes = await asyncio.gather(
                *map(make, calls[:_CALLS_A_REPLY]), return_exceptions=True
            )
        finally:
            for _, result in (turn.made[call.id] for call in calls if call.id in turn.made):
                read = result.exposure
                turn.exposure |= replace(read, links=read.links - turn.written)
        raised = [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
        if cards := [waiting.card for waiting in raised if isinstance(waiting, AwaitingApproval)]:
            raise AwaitingApproval("\n\n".join(dict.fromkeys(cards)))
        if raised:
            raise raised[0]
        results = [outcome for outcome in outcomes if isinstance(outcome, ToolResult)]
        return results + [_TOO_MANY] * (len(calls) - len(results))


def _numbered(calls: tuple[Call, ...], number: int) -> tuple[Call, ...]:
    """Servers leave ids out or reuse them, and one's ids may not suit another after a failover."""
    return tuple(
        Call(
            f"call{number:03}{place:02}",
            storable(call.tool)[:64] or "unnamed",
            storable(call.arguments),
        )
        for place, call in enumerate(calls[: _CALLS_A_REPLY + 1])  # One more, to be told so.
    )
