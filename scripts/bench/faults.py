"""Random `kill -9`s under mixed load, a hung model and a full disk, on real processes."""

import argparse
import asyncio
import random
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness import from_tests, machine

judging, troubling = from_tests("faults.judging"), from_tests("faults.troubles")
ProcessHome = from_tests("homes").ProcessHome

HEALTHY_WITHIN = 30
_SMALL_DISK = 2**31


async def run(folder: Path, kills: int, seed: int, fills: bool) -> bool:
    chance = random.Random(seed)
    seconds: dict[str, list[float]] = defaultdict(list)
    async with troubling.troubled(ProcessHome(folder / "home")) as troubles:
        async with troubles.load.running():
            for number in range(kills):
                await asyncio.sleep(chance.uniform(0, 2))
                name = chance.choice(troubling.PROCESSES)
                seconds[name].append(await troubles.kill(name))
                print(f"{number + 1}: {name}, {seconds[name][-1]:.1f} s", file=sys.stderr)
            seconds["hung model"] = [await troubles.hang_the_model(2 * troubling.MODEL_SECONDS)]
            if fills:
                seconds["full disk"] = [await troubles.fill_the_disk(30)]
        faults, figures = await judging.judge(troubles.load, 120)
    print(f"Seed {seed}; {machine()}")
    for name, its in seconds.items():
        print(f"{name}: {len(its)} times, healthy in {median(its):.1f} s, at worst {max(its):.1f}")
        faults += [f"{name} took {one:.0f} s." for one in its if one > HEALTHY_WITHIN]
    print(*(f"{name}: {count}" for name, count in figures.items()), sep="\n")
    print(*faults or ["No fault."], sep="\n")
    return not faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fill", type=Path, help="a file system of 2 GB at most, to be filled")
    given = parser.parse_args()
    if given.fill and shutil.disk_usage(given.fill).total > _SMALL_DISK:
        parser.error(f"{given.fill} is too large to be a file system for this alone.")
    with TemporaryDirectory(prefix="annie-bench-", dir=given.fill) as folder:
        sys.exit(not asyncio.run(run(Path(folder), given.kills, given.seed, bool(given.fill))))


if __name__ == "__main__":
    main()
