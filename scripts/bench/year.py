"""A simulated year through all five services: whether anything grows faster than the data.

A week of speech is heard again each week. The clock leaps from morning to evening, as on a
machine that sleeps in between, and she has no language model. It exits 1 on a fault.
"""

import argparse
import asyncio
import gc
import json
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import asyncpg
import uvloop
from harness import from_tests, machine, read_lines
from year_growth import Sample, faults, sample, table
from year_loops import listen_for_loops, wake

from annie.cli.processes.lifecycle import bring_up, take_down
from annie.context.search.embedder import OnnxEmbedder
from annie.context.search.model import fetch_embedding_model
from annie.core.addresses import database_url
from annie.core.clients import ContextClient, KernelClient
from annie.core.logs import configure_logging
from annie.core.streams import AUDIT
from annie.worker.service import open_worker
from annie.worker.understanding.grammar import fetch_parser, load_parser

worlds, bots = from_tests("world"), from_tests("telegram_server")

SERVICES = ("context", "kernel", "worker", "voice", "telegram")
_OFF_IN_TESTS = ("briefing_time", "reflection_time", "upkeep_time", "heartbeat_minutes")
_MONTH = 30
_TEXTS_KEPT = 4000
"""The week is embedded once, so search times leave out the embedding of the question."""
# Redis dates entries by the real clock, on which a simulated day passes in about this long.
_AUDIT_LINGERS_MS = 2000
_IS_NOTED = "SELECT through >= $1 FROM kernel.timetable WHERE routine = 'cycle'"
_IS_DONE = "SELECT count(*) = 0 FROM kernel.runs WHERE state IN ('due', 'running')"


class _World(worlds.World):  # type: ignore[misc, name-defined]
    async def _open_worker(self, stack: AsyncExitStack) -> None:
        """With the rests that it really takes."""
        context = await stack.enter_async_context(ContextClient(self.settings))
        kernel = await stack.enter_async_context(KernelClient(self.settings))
        await stack.enter_async_context(
            open_worker(self.settings, self.clock, context, kernel, self.parser)
        )


class Year:
    def __init__(self, world: Any, bot: Any, speech: list[Any], questions: list[str]) -> None:
        self._world, self._bot, self._questions = world, bot, questions
        self._talks: dict[int, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        self.first = min(map(_said_at, speech)).date()
        for segment in speech:
            weekday = (_said_at(segment).date() - self.first).days
            self._talks[weekday][segment["conversation"]].append(segment)
        self.troubles: list[str] = []
        self.night: dict[str, Any] = {}

    async def live(self, days: range) -> list[Sample]:
        samples: list[Sample] = []
        for number in days:
            await self._live_day(number)
            if number >= _MONTH * (len(samples) + 1):
                samples.append(await sample(self._world, number, self._questions, self.night))
                print(f"day {number} at {time.strftime('%X')}", file=sys.stderr, flush=True)
                await self._world.restart("worker")
        return samples

    async def be_repaired(self) -> None:
        """Nothing but the one row may differ from a replay of the whole year."""
        await self._world.pool.execute("DELETE FROM context.segments WHERE row = 100")
        await self._world.kernel.post("/v1/routines/upkeep/run")
        await self._catch_up()
        night = (await self._world.kernel.get("/v1/upkeep")).json()["last"]
        [step] = [one for one in night["steps"] if one["name"] == "tables"]
        print(f"A deleted row: {step['state']} in {step['seconds']:.1f} s, {step['counts']}")
        if step["counts"] | {"records_replayed": 0} != {"segments": 1, "records_replayed": 0}:
            self.troubles.append("The repair was not of that row alone.")

    async def _live_day(self, number: int) -> None:
        world, day = self._world, self.first + timedelta(days=number)
        await self._leap(day, 7, 35)
        if number:
            self.night = (await world.kernel.get("/v1/upkeep")).json()["last"]
            self._judge_night(day)
        self._set_clock(day, 20, 35)
        await self._hear(number)
        await world.chat(self._questions[number % len(self._questions)])
        await world.chat(f"remind me tomorrow at 7 am to water plant number {number}")
        await world.submit("What do I owe?")
        if number % 7 < 3:
            note = f"Invented note {number}: the tide mill at Saltcote opens on day {number}."
            (await world.kernel.post("/v1/inbox", json={"text": note})).raise_for_status()
            self._bot.receive("What do I owe?")
        await self._leap(day, 20, 35)

    async def _hear(self, number: int) -> None:
        """The first conversation comes from the pendant, and the rest by the API."""
        shift, week = timedelta(weeks=number // 7), f"w{number // 7}"
        first, *others = self._talks[number % 7].values()
        began = _said_at(first[0])
        turns = [
            {"text": one["text"], "is_user": one["is_owner"], "start": start, "end": start + 2}
            for one in first
            for start in [(_said_at(one) - began).total_seconds()]
        ]
        body = {"id": f"day-{number}", "started_at": (began + shift).isoformat()}
        posted = await self._world.omi("conversation", json=body | {"transcript_segments": turns})
        posted.raise_for_status()
        await self._world.store(
            *(
                one
                | {name: f"{week}-{one[name]}" for name in ("id", "conversation")}
                | {"said_at": (_said_at(one) + shift).isoformat()}
                for talk in others
                for one in talk
            )
        )

    async def _leap(self, day: date, hour: int, minute: int) -> None:
        self._set_clock(day, hour, minute)
        await self._catch_up()

    async def _catch_up(self) -> None:
        pool, now = self._world.pool, self._world.clock.now()
        wake("reminders", "tidy", "routines")
        async with asyncio.timeout(600):
            while not await pool.fetchval(_IS_NOTED, now):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            wake("routines:", "night")
            while not await pool.fetchval(_IS_DONE):  # noqa: ASYNC110
                await asyncio.sleep(0.03)

    def _set_clock(self, day: date, hour: int, minute: int) -> None:
        local = datetime(
            day.year, day.month, day.day, hour, minute, 0, 0, self._world.settings.zone
        )
        self._world.clock.time = local.astimezone(UTC)

    def _judge_night(self, day: date) -> None:
        if not self.night or not self.night["began_at"].startswith(day.isoformat()):
            self.troubles.append(f"There was no upkeep on {day}.")
            return
        self.troubles += [
            f"On {day}, with nothing damaged: {step}"
            for step in self.night["steps"]
            if step["state"] not in ("ok", "skipped") or "records_replayed" in step["counts"]
        ]


def _said_at(segment: Any) -> datetime:
    return datetime.fromisoformat(segment["said_at"])


async def simulate(folder: Path, days: range) -> tuple[list[Sample], list[str]]:
    gold = json.loads((folder / "gold.json").read_text())
    questions = [one["question"] for one in gold["questions"]]
    with TemporaryDirectory(prefix="annie-year-") as home:
        world, bot = _World(Path(home), None, None, None), bots.TelegramServer()
        year = Year(world, bot, read_lines(folder / "segments.jsonl"), questions)
        configure_logging(world.settings.home, "simulation")
        world.embedder = OnnxEmbedder(fetch_embedding_model(world.settings.cache))
        world.embedder.encode = lru_cache(_TEXTS_KEPT)(world.embedder.encode)
        world.look_seconds = 2
        world.parser = load_parser(fetch_parser(world.settings.cache))
        world.configure(owner=gold["owner"], timezone=gold["timezone"], inner_life=True)
        world.configure(**dict.fromkeys(_OFF_IN_TESTS), nightly_backup=False, journal_time="20:30")
        world.configure(telegram_url=await world.serve(bot.app), telegram_token=bot.token)
        world.configure(telegram_owner=bots.OWNER)
        world.clock.time = datetime.combine(year.first, datetime.min.time(), world.settings.zone)
        try:
            await asyncio.to_thread(bring_up, world.settings, ["postgres", "redis"])
            async with asyncpg.create_pool(database_url(world.settings), min_size=1) as world.pool:
                await world.start(*SERVICES)
                await asyncio.sleep(1)  # For each loop to reach its first rest.
                gc.freeze()
                samples = await year.live(days)
                await year.be_repaired()
                failed = await world.pool.fetch("SELECT * FROM kernel.runs WHERE state = 'failed'")
            logged = read_lines(world.home / "logs/simulation.log")
        finally:
            await world.close()
            take_down(world.home)
    errors = [line for line in logged if line["level"] == "error"]
    return samples, [*year.troubles, *map(str, failed), *map(str, errors[:10])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("week", type=Path, help="a folder with segments.jsonl and gold.json")
    parser.add_argument("--days", type=int, default=366, help="at least 150, to judge growth")
    parser.add_argument("--every", type=int, default=6, help="she is awake on one day in so many")
    options = parser.parse_args()
    object.__setattr__(AUDIT, "linger_ms", _AUDIT_LINGERS_MS)
    listen_for_loops()
    began = time.monotonic()
    samples, troubles = uvloop.run(
        simulate(options.week, range(0, options.days + 1, options.every))
    )
    print(f"{machine()}; {time.monotonic() - began:.0f} s", table(samples), sep="\n")
    found = [*troubles, *faults(samples)]
    print(*found or ["Nothing grew faster than the data."], sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
