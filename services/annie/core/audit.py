"""Audit events: a record of every decision, which never holds what anyone said."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import LiteralString

from redis.asyncio import Redis

from annie.core.background import Bell, repeating
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.metrics import count_work
from annie.core.outages import OUTAGES
from annie.core.streams import AUDIT
from annie.core.wire.events import Datum, Event, Phase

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
        self.record(creature, event_type, decision, reasoning, task_id, alternatives, data)

    @contextmanager
    def working(self, creature: Creature, task_id: str | None = None) -> Iterator["Work"]:
        """A start now, and one end however the block is left. `Work.finish` says which."""
        work = Work(self, creature, task_id)
        work.announce()
        try:
            yield work
        except Exception as error:
            cause = type(error).__name__
            work.finish("work_failed", "failed", "It failed ({error}).", failed=True, error=cause)
            raise
        except BaseException:
            work.finish("work_stopped", "stopped", "It was stopped after {milliseconds} ms.")
            raise
        work.finish("work_finished", "finished", "It took {milliseconds} ms.")

    def glance(self, creature: Creature, task_id: str | None = None) -> "Work":
        """For a quick look that mostly finds nothing to do. Only `Work.finish` makes it known."""
        return Work(self, creature, task_id)

    def record(
        self,
        creature: Creature,
        event_type: str,
        decision: str,
        reasoning: str,
        task_id: str | None,
        alternatives: Sequence[str],
        data: dict[str, Datum],
        phase: Phase = "decision",
        work: str | None = None,
    ) -> None:
        self._waiting.append(
            Event(
                at=self._clock.now(),
                creature=creature.id,
                component=creature.service,
                event_type=event_type,
                task_id=task_id,
                decision=decision,
                reasoning=reasoning.format(**data),
                alternatives=list(alternatives),
                data=data,
                phase=phase,
                work=work,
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
        count_work(events)


class Work:
    """One piece of a creature's work. Its first ending counts, and carries `milliseconds`."""

    def __init__(self, auditor: Auditor, creature: Creature, task_id: str | None) -> None:
        self._auditor = auditor
        self._creature = creature
        self._task_id = task_id
        self._id = secrets.token_hex(6)
        self._began = time.perf_counter()
        self._is_announced = self._has_ended = False

    def announce(self) -> None:
        if not self._is_announced:
            self._is_announced = True
            said = ("work_started", "started", "It began.")
            self._auditor.record(self._creature, *said, self._task_id, (), {}, "start", self._id)

    def finish(
        self,
        event_type: LiteralString,
        decision: LiteralString,
        reasoning: LiteralString,
        *,
        alternatives: Sequence[str] = (),
        failed: bool = False,
        **data: Datum,
    ) -> None:
        if self._has_ended:
            return
        self._has_ended = True
        self.announce()
        data = {"milliseconds": round((time.perf_counter() - self._began) * 1000, 1)} | data
        self._auditor.record(
            self._creature,
            event_type,
            decision,
            reasoning,
            self._task_id,
            alternatives,
            data,
            "error" if failed else "complete",
            self._id,
        )


@asynccontextmanager
async def open_auditor(redis: Redis, clock: Clock) -> AsyncIterator[Auditor]:
    auditor = Auditor(redis, clock)
    async with repeating(audit=auditor.step):
        yield auditor
    with suppress(*OUTAGES):
        await auditor.flush()
