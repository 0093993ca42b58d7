"""Putting the worker together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import get_args

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from spacy.language import Language

from annie.core.audit import open_auditor
from annie.core.background import every, repeating
from annie.core.clients import ContextClient, KernelClient
from annie.core.clock import Clock
from annie.core.outages import OUTAGES
from annie.core.presence import announcing
from annie.core.settings import Settings
from annie.core.streams import REMEMBERED, Consumer, open_redis
from annie.core.vitals import Vitals, beat
from annie.core.wire.routines import Lane
from annie.worker.crew import Crew
from annie.worker.journal.loops import journal_loops
from annie.worker.promises.checker import Checker
from annie.worker.routines.catalogue import ROUTINES
from annie.worker.routines.runner import RoutineRunner
from annie.worker.understanding.reader import Reader
from annie.worker.watching import watching


@asynccontextmanager
async def open_worker(
    settings: Settings,
    clock: Clock,
    context: ContextClient,
    kernel: KernelClient,
    parser: Language,
    sweep_seconds: float = 5,
) -> AsyncIterator[None]:
    async with (
        open_redis(settings) as redis,
        open_auditor(redis, clock) as audit,
        announcing(redis, settings.home, "worker", Vitals) as name,
        watching(settings, clock, context, kernel, audit, sweep_seconds) as feeds,
    ):
        crew = Crew(redis, name, sweep_seconds)
        reader = Reader(settings, context, parser, audit, crew)

        lanes: Sequence[Lane | None] = get_args(Lane) if settings.inner_life else (None, "night")
        runners = {
            lane: RoutineRunner(
                settings, context, kernel, ROUTINES, reader, audit, feeds, lane, crew
            )
            for lane in lanes
        }
        night = runners.pop("night")

        async def upkeep() -> bool:
            """Left to a worker that has the home's files, since it backs them up."""
            return (settings.home / "log").is_dir() and await night.step()

        chores = journal_loops(settings, clock, context, kernel, audit, sweep_seconds)
        if settings.has_model:
            chores["promises"] = Checker(context, kernel, audit, sweep_seconds).step

        async def sweep() -> None:
            """A conversation ends in silence, which sends no wake-up."""
            with suppress(*OUTAGES):
                await reader.read()

        wake_ups = Consumer(redis, REMEMBERED, "worker", lambda _: reader.read(), name, batch=1000)
        scheduler = AsyncIOScheduler(timezone=settings.zone)
        scheduler.add_job(sweep, "interval", seconds=sweep_seconds, misfire_grace_time=None)
        scheduler.start()
        try:
            async with repeating(
                **{
                    f"routines:{lane or 'all'}": every(min(sweep_seconds, 2), one.step)
                    for lane, one in runners.items()
                },
                night=every(min(3 * sweep_seconds, 2), upkeep),
                **{chore: crew.by_one(chore, step) for chore, step in chores.items()},
                remembered=wake_ups.step,
                pulse=lambda: beat(settings.home, "worker", clock, Vitals()),
            ):
                yield
        finally:
            scheduler.shutdown(wait=False)
