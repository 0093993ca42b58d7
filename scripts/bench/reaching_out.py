"""Ninety simulated days of the cycle: whether a limit is ever broken, and when she reaches out.

The owner and her speech are invented. It exits 1 on a fault.
"""

import argparse
import asyncio
import statistics
import sys
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zoneinfo import ZoneInfo

from harness import from_tests, machine
from reaching_out_plot import plot

from annie.cli.processes.lifecycle import bring_up, take_down
from annie.context.search.embedder import OnnxEmbedder
from annie.context.search.model import fetch_embedding_model
from annie.core.logs import configure_logging
from annie.worker.understanding.grammar import fetch_parser, load_parser

life, judging = from_tests("months.life"), from_tests("months.judging")
World = from_tests("world").World

# As loose as settings can make the gate, so that only the hard limits are left.
LOOSE = {"quiet_hours": "off", "cooldown_minutes": 0, "daily_messages": 100}
USUAL = {"daily_thoughts": 24, "heartbeat_minutes": 120}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--days", type=int, default=90)
    parser.add_argument(
        "--insist", action="store_true", help="draft at every cycle, to try the gate"
    )
    parser.add_argument("--plot", type=Path, help="an SVG file to write")
    parser.add_argument("--show", action="store_true", help="print what she wrote")
    options = parser.parse_args()
    # The clocks go back in London on day 20, and in Los Angeles on day 27.
    script = life.Script(
        start=datetime(2026, 10, 5, tzinfo=ZoneInfo("Europe/London")),
        days=options.days,
        zones={
            0: "Europe/London",
            23: "America/Los_Angeles",
            33: "Asia/Tokyo",
            56: "Europe/London",
        },
        ignoring=(range(38, 53), range(72, 87)),
        set_back={8: timedelta(minutes=40), 15: timedelta(hours=5), 62: timedelta(days=3)},
        insists=options.insist,
    )
    record, thoughts = asyncio.run(simulate(script, options.seed))
    for one in record.sent if options.show else ():
        print(f"\nDay {one.lived.days}, {one.local:%a %H:%M}, {one.kind}\n{one.text}")
    if options.plot:
        options.plot.write_text(plot(script, record), "utf-8")
    report(script, record, thoughts)
    faults = list(judging.faults(record))
    print(*faults or ["No limit was broken."], sep="\n")
    sys.exit(bool(faults))


async def simulate(script: Any, seed: int) -> tuple[Any, int]:
    with TemporaryDirectory(prefix="annie-months-") as home:
        world = World(Path(home), None, None, None)
        configure_logging(world.settings.home, "simulation")
        world.embedder = OnnxEmbedder(fetch_embedding_model(world.settings.cache))
        world.parser = load_parser(fetch_parser(world.settings.cache))
        world.configure(**LOOSE if script.insists else USUAL)
        try:
            await asyncio.to_thread(bring_up, world.settings, ["postgres", "redis"])
            record = await life.Life(world, script, seed).live()
            return record, (await world.context.get("/v1/thoughts")).json()["total"]
        finally:
            await world.close()
            take_down(world.home)


def report(script: Any, record: Any, thoughts: int) -> None:
    hers, gaps = judging.reachings(record), judging.gaps(record)
    print(machine())
    print(
        f"{record.cycles} cycles, {min(record.intervals):.0f} to {max(record.intervals):.0f} "
        f"minutes apart; {thoughts} thoughts; {dict(Counter(kind for _, kind in record.upsets))}"
    )
    print(f"She reached out {len(hers)} times: {dict(Counter(one.reason for one in hers))}")
    print(f"Nudges: {len(record.sent) - len(hers)}. Held by: {dict(record.held)}")
    print(f"Most on a date: {max(Counter(one.local.date() for one in hers).values())}")
    print(
        f"Hours between: least {min(gaps):.2f}, quartiles "
        f"{[round(one, 1) for one in statistics.quantiles(gaps)]}, most {max(gaps):.0f}"
    )
    for start, end in ((7, 10), (10, 16), (16, 20), (20, 21)):
        share = sum(start <= one.local.hour < end for one in hers) / len(hers)
        print(f"{start:02}:00 to {end}:00: {share:.0%}")
    for is_ignoring, name in enumerate(("answered", "ignored")):
        days = [day for day in range(script.days) if script.is_ignoring(day) == is_ignoring]
        if days:
            rate = sum(one.lived.days in days for one in hers) / len(days)
            print(f"While {name}: {rate:.2f} a day, over {len(days)} days")


if __name__ == "__main__":
    main()
