"""The night's steps, in order. Each service does the work on what it owns."""

import asyncio
from collections import Counter
from collections.abc import Awaitable
from datetime import timedelta
from time import monotonic

from annie.core.clients.upkeep import StepCalls
from annie.core.creatures import Creature
from annie.core.errors import Unavailable
from annie.core.upkeep import failure
from annie.core.wire.messages import Draft
from annie.core.wire.upkeep import Report, Result, StepName, UpkeepStep
from annie.worker.routines.occasion import Occasion
from annie.worker.upkeep.backup import back_up

_RETRY_SECONDS = 2
_RETRIES = 60
_SKIPPED = Result(state="skipped")


async def upkeep(occasion: Occasion) -> list[Draft]:
    """The kernel tells the owner, since it knows what was told before."""
    night = _Night(occasion)
    with occasion.audit.working(Creature.CRAB) as work:
        await _take_steps(night, occasion)
        report = night.report()
        await occasion.kernel.report_upkeep(report)
        states = Counter(step.state for step in report.steps)
        work.finish(
            "upkeep_done",
            "sound" if report.ok else "troubled",
            "{steps} steps: {repairs} repaired something, and {failures} failed.",
            steps=len(report.steps),
            repairs=states["repaired"],
            failures=states["failed"],
        )
    return []


async def _take_steps(night: "_Night", occasion: Occasion) -> None:
    """A step is left out only where it would spread damage."""
    context, kernel = occasion.context, occasion.kernel
    await night.ask("decay", context, kernel)
    log = await night.ask("log", context)
    tables = await night.ask("tables", context) if log.state == "ok" else night.skip("tables")
    await night.ask("index", context)
    await night.ask("reindex", context)
    if tables.state in ("ok", "repaired"):
        await night.ask("files", context)
    else:
        night.skip("files")
    await night.ask("inbox", kernel)
    await night.ask("audit", context)
    if occasion.settings.nightly_backup and "damaged" not in log.counts:
        await night.back_up()
    else:
        night.skip("backup", "drill")


class _Night:
    def __init__(self, occasion: Occasion) -> None:
        self._occasion = occasion
        self._steps: list[UpkeepStep] = []
        self._began = self._last_ended = monotonic()

    async def ask(self, name: StepName, *services: StepCalls) -> Result:
        results = [await _whatever_happens(name, self._ask(name, one)) for one in services]
        counts = {what: count for one in results for what, count in one.counts.items()}
        worst = max(results, key=lambda one: one.state == "failed")
        self._note(name, worst.model_copy(update={"counts": counts}))
        return worst

    def skip(self, *names: StepName) -> Result:
        for name in names:
            self._note(name, _SKIPPED)
        return _SKIPPED

    async def back_up(self) -> None:
        try:
            backup, drill = await back_up(self._occasion.settings)
        except OSError as error:
            backup, drill = failure("backup", error), _SKIPPED
        self._note("backup", backup)
        self._note("drill", drill)

    def report(self) -> Report:
        run, now = self._occasion.key, self._occasion.now
        ended_at = now + timedelta(seconds=monotonic() - self._began)
        return Report(run=run, began_at=now, ended_at=ended_at, steps=self._steps)

    async def _ask(self, name: StepName, service: StepCalls) -> Result:
        """A service that restarts meanwhile begins the step again."""
        outages = 0
        while True:
            try:
                if result := await service.take_step(self._occasion.key, name):
                    return result
            except Unavailable:
                if (outages := outages + 1) > _RETRIES:
                    raise
                await asyncio.sleep(_RETRY_SECONDS)

    def _note(self, name: StepName, result: Result) -> None:
        seconds, self._last_ended = monotonic() - self._last_ended, monotonic()
        self._steps.append(UpkeepStep(name=name, seconds=round(seconds, 3), **dict(result)))
        data = {"step": name, **result.counts}
        said = "upkeep_step", result.state, "The {step} step ended."
        self._occasion.audit.record(Creature.CRAB, *said, None, (), dict(data))


async def _whatever_happens(name: StepName, work: Awaitable[Result]) -> Result:
    try:
        return await work
    except Exception as error:
        return failure(name, error)
