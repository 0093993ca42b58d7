"""Claiming due runs from the kernel, and handing back what each has to say."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from annie.core.audit import Auditor
from annie.core.clients import ContextClient, KernelClient
from annie.core.creatures import Creature
from annie.core.presence import process_name
from annie.core.settings import Settings
from annie.core.wire.promises import PromiseQuery
from annie.core.wire.routines import Claim, Lane
from annie.worker.crew import Crew
from annie.worker.feeds.subscriptions import Subscriptions
from annie.worker.routines.occasion import Occasion, Routine
from annie.worker.understanding.reader import Reader

_READING_SECONDS = 10


class RoutineRunner:
    def __init__(
        self,
        settings: Settings,
        context: ContextClient,
        kernel: KernelClient,
        routines: Mapping[str, Routine],
        reader: Reader,
        audit: Auditor,
        feeds: Subscriptions | None,
        lane: Lane | None = None,
        crew: Crew | None = None,
    ) -> None:
        self._settings = settings
        self._context = context
        self._kernel = kernel
        self._routines = routines
        self._reader = reader
        self._audit = audit
        self._feeds = feeds
        self._lane = lane
        self._crew = crew
        # The same after a restart, so that the kernel hands back at once what was in hand.
        self._name = process_name(settings.home)
        self._failed = False

    async def step(self) -> bool:
        """Whether there was a run. One that raises is claimed again, a few times."""
        needs_memory = self._lane != "night"  # Upkeep is what mends a memory that cannot be read.
        if self._failed and needs_memory:  # An outage of memory must not use up a run's attempts.
            await self._context.promises(PromiseQuery(limit=1))
        living = await self._crew.living() if self._crew else None
        claim = Claim(worker=self._name, lane=self._lane, living=living)
        if (run := await self._kernel.claim_run(claim)) is None:
            return False
        self._failed = True
        if needs_memory:  # So that she never asks for what the owner has just said is done.
            with suppress(TimeoutError):
                async with asyncio.timeout(_READING_SECONDS):
                    await self._reader.read()
        now = run.now.astimezone(self._settings.zone)
        occasion = Occasion(
            run.id, now, self._settings, self._context, self._kernel, self._audit, self._feeds
        )
        with self._audit.working(Creature.ROOSTER) as work:
            drafts = await self._routines[run.routine](occasion)
            await self._kernel.finish_run(run.id, drafts)
            work.finish(
                "routine_run",
                "drafted" if drafts else "nothing_to_say",
                "The {routine} made {drafts} drafts.",
                routine=run.routine,
                drafts=len(drafts),
            )
        self._failed = False
        return True
