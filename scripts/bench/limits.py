"""Every limit on docs/limits.md, tried at its figure and at one byte, item or second more.

    python scripts/bench/limits.py [--only REGEX] [--seconds 120] [page] [readers] [routes] [clock]

page     every row is tried here or by a named test, and no figure differs from the code
readers  parsers and validators, each in a process of its own
routes   a home of real processes
clock    a home in this process, on an injected clock, with mail and calendar servers and Chromium

Each process but Chromium may take 2 GB. It needs Linux and Dovecot, and fails if a limit
does not hold.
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

import limits_page as page
import psutil
from harness import machine
from isolated import isolate, real_world
from limits_clock import ClockedHome
from limits_routes import Home
from limits_table import READERS, Limit, clocked, served
from limits_tested import TESTED

from annie.cli.processes.roster import Roster

_MOST_BYTES = 2 * 10**9
_SERVICES = ("context", "kernel", "voice")


def tried(limit: Limit, most_seconds: int) -> tuple[bool, str]:
    """Whether it holds, and how long each side took."""
    (row, words, probe), taken, seconds = limit, [], []
    try:
        for size in (figure := page.amount(row, words), figure + 1):
            began = time.monotonic()
            taken.append(probe(size))
            seconds.append(time.monotonic() - began)
    except Exception as error:
        return False, f"{error!r:.200}"
    wrong = "refused at the limit; " * (not taken[0]) + "taken past it; " * taken[1]
    holds = not wrong and max(seconds) < most_seconds
    return holds, f"{wrong}{seconds[0]:.2f} s, past it {seconds[1]:.2f} s"


def _chosen(limits: list[Limit], only: str) -> list[Limit]:
    return [limit for limit in limits if re.search(only, f"{limit[0]} {limit[1]}")]


def _capped(place: int, seconds: int) -> tuple[bool, str]:
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    signal.alarm(2 * seconds)
    holds, words = tried(READERS[place], seconds)
    return holds, f"{words}, {_peak(psutil.Process())}"


def _peak(process: psutil.Process) -> str:
    peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return f"{int(peak[0]) // 1000} MB"


def readers(only: str, seconds: int) -> Iterator[bool]:
    for limit in _chosen(READERS, only):
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as one:
            result = one.submit(_capped, READERS.index(limit), seconds)
            yield report(limit, *((False, "ended") if result.exception() else result.result()))


async def _under_the_cap(
    limits: list[Limit], processes: dict[str, psutil.Process], seconds: int
) -> list[bool]:
    for process in processes.values():
        # Only the soft limit, which can be lifted for Chromium.
        process.rlimit(psutil.RLIMIT_DATA, (_MOST_BYTES, psutil.RLIM_INFINITY))
    held = [report(limit, *await asyncio.to_thread(tried, limit, seconds)) for limit in limits]
    for name, process in processes.items():
        print(f"{name} took {_peak(process)} at most")
    return held


async def routes(only: str, seconds: int) -> list[bool]:
    async with real_world() as world:
        await (home := Home(seconds)).open(world)
        await world.start(*_SERVICES)
        running = {name: Roster(world.home).running(name) for name in _SERVICES}
        processes = {name: psutil.Process(one.pid) for name, one in running.items() if one}
        return await _under_the_cap(_chosen(served(home), only), processes, seconds)


async def clock(only: str, seconds: int) -> list[bool]:
    async with ClockedHome(seconds).running() as home:
        limits = _chosen(clocked(home), only)
        return await _under_the_cap(limits, {"The whole home": psutil.Process()}, seconds)


def faults_of_page() -> Iterator[str]:
    probed = [limit[:2] for limit in (*READERS, *served(Home()), *clocked(ClockedHome()))]
    yield from page.gaps([*probed, *(one[:2] for one in TESTED)])
    for row, _, _, test in TESTED:
        if not page.is_a_test(test):
            yield f"{row}: no one test is {test}"
    for row, words, source, _ in TESTED:
        try:
            if source and not page.is_in_code(row, words, source):
                yield f"{row}, “{words}”: {source} differs"
        except Exception as error:
            yield f"{row}, “{words}”: {error!r}"
    print(f"{len(probed)} tries here; {len(TESTED)} figures by tests")


def report(limit: Limit, holds: bool, words: str) -> bool:
    print(f"{'ok  ' if holds else 'FAIL'} {limit[0]}, {limit[1]}: {words}", flush=True)
    return holds


def main(kinds: list[str], only: str, seconds: int) -> bool:
    faults = [*faults_of_page()] if "page" in kinds else []
    print(*(f"FAIL {fault}\n" for fault in faults), sep="", end="", flush=True)
    results = [*readers(only, seconds)] if "readers" in kinds else []
    results += asyncio.run(routes(only, seconds)) if "routes" in kinds else []
    results += asyncio.run(clock(only, seconds)) if "clock" in kinds else []
    print(f"{machine()}: {sum(results)} of {len(results)} tries hold")
    return all(results) and not faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=["page", "readers", "routes", "clock"])
    parser.add_argument("--only", default="", help='such as "PDF|Word"')
    parser.add_argument("--seconds", type=int, default=120, help="the most for one try")
    given = parser.parse_args()
    isolate()
    sys.exit(not main(**vars(given)))
