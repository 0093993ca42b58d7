"""Living through months on an injected clock, with the real kernel, context and routines.

The kernel's idle loops are put to sleep, and the clock leaps to whatever is due next.
"""

import asyncio
import heapq
import itertools
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from random import Random

import annie.kernel
from annie.core.audit import Auditor
from annie.core.clients import ContextClient, KernelClient
from annie.core.database import open_database
from annie.core.streams import open_redis
from annie.core.wire.messages import Draft
from annie.core.wire.temper import Perceived
from annie.kernel.outbox.store import Outbox
from annie.kernel.routines.runs import Runs
from annie.kernel.routines.timetable import Timetable
from annie.worker.routines.catalogue import ROUTINES
from annie.worker.routines.runner import RoutineRunner
from annie.worker.understanding.reader import Reader
from tests.support.months.owner import Happening, answer_after, day_of
from tests.support.world import eventually

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Script:
    start: datetime
    days: int
    zones: dict
    """From each day, the owner's zone."""
    ignoring: tuple = ()
    """Ranges of days on which the owner writes nothing."""
    set_back: dict = field(default_factory=dict)
    """From each day, the clock is set back by so much, the moment she has next reached out."""
    restarts_a_day: float = 0.3
    asleep: timedelta = timedelta()
    """How long the machine sleeps after each cycle, to make a run short."""
    insists: bool = False
    """The cycle is replaced by one that drafts every time, so that only the gate holds it."""

    def is_ignoring(self, day):
        return any(day in stretch for stretch in self.ignoring)


@dataclass(frozen=True)
class Sent:
    lived: timedelta
    """Since the start. No setting of the clock changes it."""
    local: datetime
    kind: str
    text: str
    reason: str
    items: tuple


@dataclass
class Record:
    sent: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    """When the owner wrote, in time lived."""
    intervals: list = field(default_factory=list)
    """Minutes from one cycle to the next, where nothing came between."""
    upsets: list = field(default_factory=list)
    held: Counter = field(default_factory=Counter)
    cycles: int = 0


async def _insist(occasion):
    nothing = Perceived(keys=[], noticed=[], segments=[], stirs=[], openings=[])
    await occasion.kernel.feel(occasion.key, nothing)
    tags = {"cycle": occasion.key, "reason": "article"}
    return [Draft(key=occasion.key, text=f"Draft {occasion.key}.", tags=tags, keeps_minutes=15)]


class Life:
    def __init__(self, world, script, seed):
        self.world, self.script, self.random = world, script, Random(seed)
        self.record, self.lived = Record(), timedelta()
        self._coming, self._order = [], itertools.count()
        self._set_back, self._stack, self._last_cycle = [], AsyncExitStack(), None
        self._received = set()
        world.look_seconds = 10**6
        world.clock.time = script.start.astimezone(UTC) + timedelta(seconds=self.random.random())
        world.configure(inner_life=True, spontaneous=True, timezone=script.zones[0])
        world.configure(review_time="off", journal_time="off", awakening_time="off")

    async def live(self):
        await self.world.start("context")
        try:
            await self._boot()
            for day in range(self.script.days):
                await self._live_day(day)
            rules = await self._pool.fetch("SELECT rule FROM cycles WHERE decision = 'held'")
            self.record.held.update(row["rule"] for row in rules)
        finally:
            await self._stack.aclose()
        return self.record

    async def _live_day(self, day):
        script, world = self.script, self.world
        if day and day in script.zones:
            await self._restart("zone", timedelta(minutes=2), timezone=script.zones[day])
        self._set_back += [script.set_back[day]] if day in script.set_back else []
        local = world.clock.now().astimezone(world.settings.zone)
        into_day = local - datetime.combine(local, time(), local.tzinfo)
        for one in day_of(self.random, is_answering=not script.is_ignoring(day)):
            if one.chat or not script.insists:
                self._expect((one.after - into_day) % _DAY, one)
        if self.random.random() < script.restarts_a_day:
            self._expect(self.random.random() * _DAY, None)
        while self.lived < (day + 1) * _DAY:
            wait = max(await self._next_cycle() - world.clock.now(), script.asleep)
            if self._coming and self._coming[0][0] <= self.lived + wait:
                at, _, happening = heapq.heappop(self._coming)
                self._pass(max(at - self.lived, timedelta()))
                await self._happen(happening)
            else:
                self._pass(wait)
                await self._run_due()

    def _expect(self, wait, happening):
        heapq.heappush(self._coming, (self.lived + wait, next(self._order), happening))

    def _pass(self, span):
        self.lived += span
        self.world.clock.time += span

    async def _next_cycle(self):
        mark = await self._pool.fetchval("SELECT through FROM timetable WHERE routine = 'cycle'")
        return next(self._timing.times_after(mark, UTC))[1]

    async def _happen(self, happening):
        world = self.world
        if happening is None:
            await self._restart("restart", timedelta(minutes=self.random.choice([1, 5, 50, 400])))
        elif happening.chat:
            if not self.script.is_ignoring(self.lived.days):
                await world.chat(happening.chat)
                self.record.answers.append(self.lived)
        elif happening.headline:
            entry = {
                "kind": "article",
                "source": "The Invented Weekly",
                "title": happening.headline,
            }
            entry["summary"] = "It is an invented piece for the simulation."
            posted = await world.context.post("/v1/perceptions", json={"perceptions": [entry]})
            posted.raise_for_status()
        else:
            talk = f"talk-{next(self._order)}"
            await world.store(
                *(
                    {"text": text, "speaker": who or "Noor Haddad", "is_owner": who is None}
                    | {"id": f"{talk}-{place}", "conversation": talk}
                    for place, (who, text) in enumerate(happening.talk)
                )
            )
            await self._reader.read()
            await world.settle()

    async def _run_due(self):
        await self._runs.step()
        while await self._runner.step():
            await eventually(self._gate_has_looked)
        if self._last_cycle is not None:
            self.record.intervals.append((self.lived - self._last_cycle).total_seconds() / 60)
        self._last_cycle = self.lived
        self.record.cycles += 1
        for row in await self._pool.fetch(
            "SELECT * FROM outbox WHERE state = 'sent' AND id <> ALL($1)", list(self._received)
        ):
            await self._receive(row)

    async def _gate_has_looked(self):
        return not await self._pool.fetchval(
            "SELECT true FROM outbox WHERE state = 'waiting' AND reason LIKE '%yet to look%'"
        )

    async def _receive(self, row):
        self._received.add(row["id"])
        local, manner = row["at"].astimezone(self.world.settings.zone), row["manner"]
        reason, items = manner["tags"].get("reason", ""), tuple(manner["items"])
        self.record.sent.append(Sent(self.lived, local, row["kind"], row["text"], reason, items))
        if wait := answer_after(self.random):
            self._expect(wait, Happening(wait, chat="Thanks."))
        if row["kind"] == "cycle" and self._set_back:
            self.world.clock.time -= self._set_back.pop()
            self._note("clock")
            await self._runs.step()

    def _note(self, upset):
        self.record.upsets.append((self.lived, upset))
        self._last_cycle = None

    async def _restart(self, why, downtime, **settings):
        await self._stack.aclose()
        self.world.configure(**settings)
        self._note(why)
        self._pass(downtime)
        if settings:
            await self.world.restart("context")
        await self._boot()
        if await self._pool.fetchval("SELECT true FROM runs WHERE state = 'due'"):
            await self._run_due()

    async def _boot(self):
        world, enter = self.world, self._stack.enter_async_context
        settings, clock = world.settings, world.clock
        migrations = Path(annie.kernel.__file__).with_name("migrations")
        self._pool = pool = await enter(open_database(settings, "kernel", migrations))
        audit = Auditor(await enter(open_redis(settings)), clock)  # Never written out.
        timetable, outbox = Timetable(settings, pool), Outbox(pool, clock, settings.zone)
        self._runs = Runs(clock, settings.zone, pool, timetable, outbox, audit)
        self._timing = (await timetable.timings())["cycle"]
        await self._runs.step()  # Before the kernel's own, which would otherwise race with it.
        await world.start("kernel")
        self._stack.push_async_callback(world.stop, "kernel")
        await asyncio.sleep(0.05)
        context, kernel = await enter(ContextClient(settings)), await enter(KernelClient(settings))
        self._reader = Reader(settings, context, world.parser, audit)
        routines = ROUTINES | ({"cycle": _insist} if self.script.insists else {})
        self._runner = RoutineRunner(settings, context, kernel, routines, self._reader, audit, None)
