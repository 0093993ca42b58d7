"""Audit events: a record of every decision, which never holds what anyone said."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import LiteralString

from redis.asyncio import Redis

from annie.core.background import Bell, repeating
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.outages import OUTAGES
from annie.core.streams import AUDIT
from annie.core.wire.events import Datum, Event

_MOST_WAITING = 50_000
_GATHER_SECONDS = 0.05


class Auditor:
    """Collects events without waiting, and writes them in batches off the call path."""

    def __init__(self, redis: Redis, clock: Clock) -> None:
        self._redis = redis
        self._clock = clock
        self._waiting: deque[Event] = deque(maxlen=_MOST_WAITING)
        self._bell = Bell()

    def emit(
        self,
        creature: Creature,
        event_type: LiteralString,
        decision: LiteralString,
        reasoning: LiteralString,
        *,
        task_id: str | None = None,
        alternatives: Sequence[str] = (),
        **data: Datum,
    ) -> None:
        """`reasoning` is a template over `data`, which holds ids, states, counts and timings."""
        self._waiting.append(
            Event(
                at=self._clock.now(),
                creature=creature.id,
                component=creature.card.service,
                event_type=event_type,
                task_id=task_id,
                decision=decision,
                reasoning=reasoning.format(**data),
                alternatives=list(alternatives),
                data=data,
            )
        )
        self._bell.ring()

    async def step(self) -> None:
        if not self._waiting:
            await self._bell.wait(60)
        await asyncio.sleep(_GATHER_SECONDS)
        await self.flush()

    async def flush(self) -> None:
        events = list(self._waiting)
        if not events:
            return
        self._waiting.clear()
        try:
            await AUDIT.publish(self._redis, events)
        except OUTAGES:
            self._waiting.extendleft(reversed(events))
            raise


@asynccontextmanager
async def open_auditor(redis: Redis, clock: Clock) -> AsyncIterator[Auditor]:
    auditor = Auditor(redis, clock)
    async with repeating(audit=auditor.step):
        yield auditor
    with suppress(*OUTAGES):
        await auditor.flush()
