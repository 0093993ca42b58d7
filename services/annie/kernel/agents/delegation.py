"""Running a sub-agent: the one loop again, on a turn of its own and within its allowance."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from annie.core.background import within
from annie.core.clock import Clock
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.kernel.agents.role import Role
from annie.kernel.approvals.exposure import Exposure, link_key
from annie.kernel.models.pool import ModelPool
from annie.kernel.models.protocol import Call, ModelFailed
from annie.kernel.queue.job import GaveUp
from annie.kernel.supervision.loop import Supervisor
from annie.kernel.supervision.turn import Turn
from annie.kernel.tools.result import ONLY_DATA, ToolResult, permanent

_USUAL_ROUND_SECONDS = 10
_WAVE_SHARE = 1 / 3
"""Of the unscaled time, for one wave of calls: a site that hangs must not use it all."""
_MOST_READ, _MOST_READ_SLOWLY = 3000, 700


class Delegator:
    def __init__(
        self, settings: Settings, clock: Clock, models: ModelPool, supervisor: Supervisor
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._models = models
        self._supervisor = supervisor

    async def delegate(self, role: Role, question: str, parent: Turn) -> ToolResult:
        tools = {name: parent.tools[name] for name in role.tools if name in parent.tools}
        child = parent.child(derived_id(role.system, question), tools, self._settings.agent_rounds)
        drafts = deque([""], maxlen=1)
        child.control = replace(child.control, progress=drafts.append)
        slowness = await self._slowness(child)
        seconds = self._settings.agent_seconds
        seconds = max(seconds, min(seconds * slowness, self._settings.soft_deadline))
        text, cut_short = None, "it ran out of time"
        try:
            text = await within(self._clock, seconds, self._work(role, question, child, slowness))
        except GaveUp:
            cut_short = "it came to no answer in its rounds"
        except ModelFailed:
            cut_short = "the model failed"
        finding = role.conclude(question, child, text or drafts[0], text is not None)
        if finding is None:
            return replace(permanent("nothing_read", _why_nothing(child)), exposure=_read(child))
        # Addresses that the parent is not shown give it no leave to fetch them.
        exposure = replace(_read(child), links=child.exposure.links & _keys(finding.sources))
        return finding.as_result(exposure, cut_short if text is None else None)

    async def _work(self, role: Role, question: str, child: Turn, slowness: float) -> str:
        async def make_calls(calls: Iterable[Call]) -> None:
            usable = {call.id: call for call in calls if call.tool in child.tools}
            seconds = self._settings.agent_seconds * _WAVE_SHARE
            await within(self._clock, seconds, self._supervisor.call(child, *usable.values()))

        await role.gather(question, child, make_calls)
        window = min(map(self._models.window, child.brief.backends))
        room = min(window // 3, _MOST_READ_SLOWLY if slowness > 1 else _MOST_READ)
        material = role.material(question, child, room)
        # A slow model that has something to go on is spared the rounds.
        offered = () if material and slowness > 1 else tuple(child.tools)
        read = f"{ONLY_DATA}\n{material}"
        child.ask(
            role.system, f"{read if material else 'Nothing was found yet.'}\n\n{question}", offered
        )
        return (await self._supervisor.run(child)).reply.text

    async def _slowness(self, child: Turn) -> float:
        """Journalled, since after a restart the model has yet to be measured."""
        a_round = self._models.pace.seconds_for(child.brief.backends[0], _MOST_READ_SLOWLY)
        slowness = max(a_round / _USUAL_ROUND_SECONDS, child.journal.recall("slowness", float) or 1)
        await child.journal.record("slowness", slowness)
        return slowness


def _read(child: Turn) -> Exposure:
    return Exposure(child.exposure.private, child.exposure.untrusted)


def _keys(sources: Iterable[str]) -> frozenset[str]:
    return frozenset(map(link_key, sources))


def _why_nothing(child: Turn) -> str:
    causes = sorted({result.data for _, result in child.made.values() if not result.worked})
    return " ".join(["Nothing was read.", *(causes[:3] or ["No source answered in time."])])
