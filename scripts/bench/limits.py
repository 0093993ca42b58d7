"""The limits that the docs state, each tried at its figure and one past it.

    python scripts/bench/limits.py [--only REGEX] [readers] [routes]

The figure is read from the page's own words, so a page and the code cannot drift apart unseen.
Each process may take 2 GB, and each try 120 s. It needs Linux, and fails if a limit does not hold.
"""

import argparse
import asyncio
import multiprocessing
import re
import resource
import signal
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil
from harness import machine
from isolated import isolate, real_world
from limits_routes import Home
from limits_table import READERS, Limit, served

from annie.cli.processes.roster import Roster

_DOCS = Path(__file__).parents[2] / "docs"
_UNITS = {"": 1, "kB": 10**3, "MB": 10**6, "GB": 10**9}
_MOST_BYTES = 2 * 10**9
_MOST_SECONDS = 120
_SERVICES = ("context", "kernel", "voice")


def figure_of(limit: Limit) -> int:
    page, words, _ = limit
    if re.sub("[{}]", "", words) not in " ".join((_DOCS / f"{page}.md").read_text().split()):
        raise LookupError("the page no longer says so")
    number, _, unit = re.split("[{}]", words)[1].partition(" ")
    return int(number.replace(",", "")) * _UNITS[unit]


def tried(limit: Limit) -> tuple[bool, str]:
    """Whether it holds, and how long each side took."""
    taken, seconds = [], []
    try:
        for size in (figure := figure_of(limit), figure + 1):
            began = time.monotonic()
            taken.append(limit[2](size))
            seconds.append(time.monotonic() - began)
    except Exception as error:
        return False, f"{error!r:.200}"
    wrong = "refused at the limit; " * (not taken[0]) + "taken past it; " * taken[1]
    holds = not wrong and max(seconds) < _MOST_SECONDS
    return holds, f"{wrong}{seconds[0]:.2f} s, past it {seconds[1]:.2f} s"


def _capped(place: int) -> tuple[bool, str]:
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    signal.alarm(2 * _MOST_SECONDS)
    holds, words = tried(READERS[place])
    return holds, f"{words}, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB"


def readers(only: str) -> Iterator[bool]:
    for place, limit in enumerate(READERS):
        if re.search(only, f"{limit[0]} {limit[1]}"):
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as one:
                result = one.submit(_capped, place)
                yield report(limit, *((False, "ended") if result.exception() else result.result()))


async def routes(only: str) -> list[bool]:
    async with real_world() as world:
        home = await Home.around(world, _MOST_SECONDS)
        await world.start(*_SERVICES)
        running = map(Roster(world.home).running, _SERVICES)
        processes = [psutil.Process(one.pid) for one in running if one]
        for process in processes:
            process.rlimit(psutil.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
        held = [
            report(limit, *await asyncio.to_thread(tried, limit))
            for limit in served(home)
            if re.search(only, f"{limit[0]} {limit[1]}")
        ]
        for name, process in zip(_SERVICES, processes, strict=True):
            peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            print(f"{name} took {int(peak[0]) // 1000} MB at most")
        return held


def report(limit: Limit, holds: bool, words: str) -> bool:
    print(f"{'ok  ' if holds else 'FAIL'} {limit[0]}.md “{limit[1]}”: {words}", flush=True)
    return holds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=["readers", "routes"])
    parser.add_argument("--only", default="", help='such as "import PDF"')
    given = parser.parse_args()
    isolate()
    results = [*readers(given.only)] if "readers" in given.kinds else []
    results += asyncio.run(routes(given.only)) if "routes" in given.kinds else []
    print(f"{machine()}: {sum(results)} of {len(results)} limits hold")
    sys.exit(not all(results))
