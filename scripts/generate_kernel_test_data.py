"""Makes seeded, synthetic audit events for the dashboard's tests and benchmark, and nothing else.

Each has `"synthetic": true` in its data. They are printed as JSON lines, or with --home written to
a scratch home that is running: one that holds a file named SYNTHETIC, which no real home does.
"""

import argparse
import asyncio
import os
import random
import sys
import time
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import chain, count
from pathlib import Path

from annie import context
from annie.context.events.store import EventStore
from annie.core.creatures import Creature
from annie.core.database import open_database
from annie.core.settings import Settings, load_settings
from annie.core.streams import AUDIT, open_redis
from annie.core.wire.events import Datum, Event, Phase

MARKER = "SYNTHETIC"

_EPOCH = datetime(2026, 3, 2, tzinfo=UTC)
_CREATURES = list(Creature)
_PRIORITIES = ("HIGH", "NORMAL", "LOW", "BACKGROUND")
_STORIES_AT_ONCE = 4
_BATCHES_A_SECOND = 20


def event(
    creature: Creature,
    event_type: str,
    phase: Phase = "decision",
    task_id: str | None = None,
    work: str | None = None,
    **data: Datum,
) -> Event:
    return Event(
        at=_EPOCH,
        creature=creature.id,
        component=creature.service,
        event_type=event_type,
        task_id=task_id,
        decision=phase,
        reasoning="Synthetic: made up for a test.",
        alternatives=["something_else"] if phase == "decision" else [],
        data=data | {"synthetic": True},
        phase=phase,
        work=work,
    )


def invent(total: int, seed: int) -> list[Event]:
    """A few tasks and chains of work at a time, interleaved. The last of them are unfinished."""
    chance = random.Random(seed)

    def work(creature: Creature, task_id: str | None) -> Iterator[Event]:
        work_id = chance.randbytes(6).hex()
        yield event(creature, "work_started", "start", task_id, work_id)
        took = round(chance.lognormvariate(4, 1.5), 1)
        if chance.random() < 0.02:
            yield event(creature, "work_failed", "error", task_id, work_id, milliseconds=took)
        else:
            yield event(creature, "work_finished", "complete", task_id, work_id, milliseconds=took)

    def handovers() -> Iterator[Event]:
        creature = chance.choice(_CREATURES)
        for _ in range(4):
            yield from work(creature, None)
            heirs = [other for other in _CREATURES if other.id in creature.card.hands_to]
            creature = chance.choice(heirs or _CREATURES)

    def task() -> Iterator[Event]:
        task_id, priority = chance.randbytes(16).hex(), chance.choice(_PRIORITIES)

        def moved(event_type: str, state: str, cause: str | None = None) -> Event:
            data: dict[str, Datum] = {"state": state, "priority": priority, "cause": cause}
            return event(Creature.CLOCKWORK, event_type, "decision", task_id, None, **data)

        yield moved("task_enqueue", "QUEUED")
        yield moved("task_dequeue", "RUNNING")
        for _ in range(chance.randint(1, 5)):
            yield event(Creature.GOLEM, "llm_response", task_id=task_id, backend="local")
            yield from work(chance.choice(_CREATURES), task_id)
            if chance.random() < 0.1:
                yield moved("task_preempt", "SUSPENDED", "higher_priority")
                yield moved("task_resume", "RUNNING")
        yield moved("task_finish", "COMPLETED")

    stories = [
        chain.from_iterable(chance.choice((task, handovers))() for _ in count())
        for _ in range(_STORIES_AT_ONCE)
    ]
    return [next(chance.choice(stories)) for _ in range(total)]


def spread(events: Sequence[Event], midnight: datetime, seed: int) -> list[Event]:
    """Over the day that begins then, busiest in the afternoon."""
    chance = random.Random(seed)
    hours = sorted(chance.triangular(0, 23, 15) for _ in events)
    times = [midnight + timedelta(hours=hour) for hour in hours]
    return [
        one.model_copy(update={"at": at, "id": f"{int(at.timestamp() * 1000)}-{serial}"})
        for serial, (one, at) in enumerate(zip(events, times, strict=True))
    ]


async def store(settings: Settings, events: Sequence[Event]) -> None:
    migrations = Path(context.__file__).with_name("migrations")
    async with open_database(settings, "context", migrations) as pool:
        await EventStore(pool, settings.zone).keep([(one.id, one) for one in events])
        await pool.execute("ANALYZE events")


async def publish(settings: Settings, events: Sequence[Event], rate: int) -> None:
    size, began = max(rate // _BATCHES_A_SECOND, 1), time.monotonic()
    async with open_redis(settings) as redis:
        for sent in range(0, len(events), size):
            await asyncio.sleep(began + sent / rate - time.monotonic())
            now = {"at": datetime.now(UTC)}
            await AUDIT.publish(
                redis, [e.model_copy(update=now) for e in events[sent : sent + size]]
            )


def scratch_settings(home: Path) -> Settings:
    if not (home / MARKER).is_file():
        sys.exit(f"{home} may be a real home. If it is not, put a file named {MARKER} in it.")
    for name in ("ANNIE_DATABASE_URL", "ANNIE_REDIS_URL"):
        if name in map(str.upper, os.environ):
            sys.exit(f"{name} is set, and may name a real home's server. Unset it.")
    return load_settings(home)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--home", type=Path)
    when = parser.add_mutually_exclusive_group()
    when.add_argument("--day", type=date.fromisoformat, help="store them on it; else yesterday")
    when.add_argument("--rate", type=int, help="publish them live, so many a second")
    given = parser.parse_args()

    settings = given.home and scratch_settings(given.home)
    events = invent(given.count, given.seed)
    if not settings:
        print(*(one.model_dump_json() for one in spread(events, _EPOCH, given.seed)), sep="\n")
    elif given.rate:
        asyncio.run(publish(settings, events, given.rate))
    else:
        day = given.day or datetime.now(settings.zone).date() - timedelta(days=1)
        midnight = datetime.combine(day, datetime.min.time(), settings.zone)
        asyncio.run(store(settings, spread(events, midnight, given.seed)))


if __name__ == "__main__":
    main()
