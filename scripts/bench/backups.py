"""Time, memory and size of a backup, a drill, a restore and an export of a large home.

Each segment is half of one real turn joined to half of another. The home has no search index,
which no backup holds, and no mail, pictures or recordings.
"""

import argparse
import asyncio
import os
import random
import secrets
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from harness import machine, make_home, read_lines, running

from annie.context.log.files import open_log
from annie.context.log.ledger import Ledger
from annie.context.log.records import KeptSegment, Spoken
from annie.context.service import MIGRATIONS
from annie.core.clock import SystemClock
from annie.core.database import open_database
from annie.core.ids import derived_id
from annie.core.settings import Settings

_START = datetime(2024, 1, 1, tzinfo=UTC)
_BETWEEN_TURNS = timedelta(seconds=30)
_BATCH = 1000


async def fill(settings: Settings, turns: list[Any], size: int) -> None:
    chance = random.Random(0)

    def segment(row: int) -> KeptSegment:
        first, second = (turn["text"].split() for turn in chance.sample(turns, 2))
        return KeptSegment(
            id=derived_id(row),
            text=" ".join(first[: (len(first) + 1) // 2] + second[len(second) // 2 :]),
            speaker=chance.choice(turns)["speaker"],
            is_owner=False,
            said_at=_START + row * _BETWEEN_TURNS,
            ended_at=_START + row * _BETWEEN_TURNS,
            conversation=derived_id("conversation", row // 40),
            source="api",
            origin="overheard",
            scope="private",
        )

    with open_log(settings.home) as log:
        for start in range(0, size, _BATCH):
            rows = range(start, min(start + _BATCH, size))
            log.append(Spoken(segments=[*map(segment, rows)]), _START)
        async with open_database(settings, "context", MIGRATIONS) as pool:
            await Ledger(log, pool, SystemClock()).catch_up()


def measure(name: str, home: Path, result: Path, *arguments: object, typed: str = "") -> None:
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "annie", *map(str, arguments)],
        env=os.environ | {"ANNIE_HOME": str(home), "ANNIE_BACKUP_PASSPHRASE": typed},
        stdout=subprocess.DEVNULL,
    ) as command:
        _, status, usage = os.wait4(command.pid, 0)
    assert status == 0, f"{name} failed"
    seconds, peak = time.perf_counter() - began, usage.ru_maxrss / 1000
    written = f", {megabytes(result):.0f} MB written" if result.exists() else ""
    print(f"{name}: {seconds:.1f} s, at most {peak:.0f} MB of memory{written}", end="")
    print(f"; load {os.getloadavg()[0]:.1f}", flush=True)


def megabytes(path: Path) -> float:
    return sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file()) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("segments", type=Path, nargs="+", help="JSON Lines of real turns")
    parser.add_argument("--size", type=int, default=250_000)
    given = parser.parse_args()
    turns = [turn for file in given.segments for turn in read_lines(file)]
    with TemporaryDirectory(prefix="annie-bench-") as name:
        work, phrase = Path(name), secrets.token_hex()
        settings = make_home(work / "home")
        home, plain, sealed = settings.home, work / "plain.zip", work / "sealed.zip"
        with running(home, "postgres"):
            asyncio.run(fill(settings, turns, given.size))
            print(f"{machine()}; {given.size:,} segments, log {megabytes(home / 'log'):.0f} MB")
            measure("backup", home, plain, "backup", plain)
            measure("encrypted backup", home, sealed, "backup", sealed, typed=phrase)
            measure("drill", home, work / "none", "backups", "drill", plain)
            measure("export", home, work / "export", "export", work / "export")
        measure("encrypted restore", work / "new", work / "none", "restore", sealed, typed=phrase)


if __name__ == "__main__":
    main()
