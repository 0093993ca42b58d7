"""All of trust in one place: its upkeep, and how things stand."""

import asyncio

from annie.core.wire.trust import Trust
from annie.kernel.mail.replies.routine.windows import Windows
from annie.kernel.parts import Parts
from annie.kernel.trust.gathering import Gatherer
from annie.kernel.trust.ledger import signals_to_date
from annie.kernel.trust.lowerings import Lowerings
from annie.kernel.trust.ratings import RATED, ratings_of
from annie.kernel.trust.readiness import Proposer
from annie.kernel.trust.trials import Trials


class TrustKeeper:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.trials = Trials(parts)
        self.lowerings = Lowerings(parts, self.trials)
        self.windows = Windows(parts)
        self._gatherer = Gatherer(parts)
        self._proposer = Proposer(parts, self.trials)
        self._turn = asyncio.Lock()

    async def step(self) -> None:
        async with self._turn:
            await self._gatherer.from_the_kernel()
            await self.lowerings.step()
            await self.trials.step()
            await self._proposer.step()

    async def follow_memory(self) -> bool:
        """Apart from `step`, which goes on while context is down."""
        async with self._turn:
            return await self._gatherer.from_memory()

    async def erase(self) -> None:
        async with self._turn:
            await self._gatherer.erase()

    async def standing(self) -> Trust:
        now = self._parts.clock.now()
        return Trust(
            is_on=self._parts.settings.inner_life,
            days=RATED.days,
            ratings=ratings_of(await signals_to_date(self._parts.pool, now - RATED), now),
            lowered=await self.lowerings.in_force(),
            readiness=await self._proposer.readiness(),
            trial=await self.trials.latest(),
            waiting=await self.windows.waiting(),
        )
