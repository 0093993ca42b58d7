"""An invented day in real Chromium and real processes, in which all 48 creatures must light.

Time travel must then replay each at its time. It needs Chromium and Dovecot, and the page built:
python scripts/build_dashboard.py
"""

import argparse
import asyncio
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from day_home import Home, Missed, open_day_home
from day_judging import LAG_MS, Fault, Trail, shown, stepped, strangers, time_of
from day_owner import until
from day_scenes import SCENES, Scene
from day_screen import TimeTravel, count_lit, open_reef, photograph_the_busiest, spells_seen, watch
from harness import machine
from playwright.async_api import Page

from annie.core.creatures import Creature
from annie.core.wire.events import Event


async def play(scene: Scene, home: Home, trail: Trail, proofs: dict[Creature, Event]) -> None:
    """Adds to `proofs` the events that the scene must cause."""
    began = time.time() * 1000

    async def are_all_found() -> bool:
        for event in await trail.read_on():
            for creature, event_type in scene.lights.items():
                is_wanted = (event.creature, event.event_type) == (creature.id, event_type)
                if is_wanted and event.phase != "error" and time_of(event) >= began:
                    proofs.setdefault(creature, event)
        return scene.lights.keys() <= proofs.keys()

    try:
        await scene.play(home)
        await until("its creatures", are_all_found)
    finally:
        await are_all_found()


async def go_dark(page: Page) -> None:
    async def are_all_dark() -> bool:
        return not await count_lit(page)

    await asyncio.sleep(LAG_MS / 1000)
    await until("the reef to go dark", are_all_dark)


async def live(
    home: Home, page: Page, trail: Trail, without: Collection[str]
) -> tuple[dict[Creature, Event], list[Fault]]:
    proofs: dict[Creature, Event] = {}
    faults: list[Fault] = []
    for name, scene in SCENES.items():
        if name not in without:
            print(f"{home.now:%X} {name}", file=sys.stderr)
            try:
                await play(scene, home, trail, proofs)
            except (Missed, TimeoutError) as missed:
                faults.append((name, str(missed) or "no answer came"))
    faults += [(one.id, "had no event in its scene") for one in Creature if one not in proofs]

    async def are_all_counted() -> bool:
        return {one.id for one in proofs}.isdisjoint(dict(await strangers(home)))

    with suppress(Missed):  # The worker and Telegram report their counts every 15 s.
        await until("the counts", are_all_counted)
    try:
        await go_dark(page)
    except Missed as missed:
        faults.append(("the reef", str(missed)))
    spells = await spells_seen(page)
    await trail.read_on()
    return proofs, [*faults, *shown(proofs, spells, trail), *await strangers(home)]


async def replay(
    home: Home, page: Page, trail: Trail, proofs: dict[Creature, Event]
) -> list[Fault]:
    travel = TimeTravel(page, home.now.replace(hour=0, minute=0, second=0, microsecond=0))
    await travel.open()
    faults = [fault async for fault in stepped(proofs, travel, trail)]
    spells = await travel.play_from(time_of(trail.events[0]) - 1)
    await trail.read_on()
    faults += [(name, f"{what}, in playback") for name, what in shown(proofs, spells, trail)]
    return faults + [(one.id, "had nothing to replay") for one in Creature if one not in proofs]


def report(what: str, faults: list[Fault]) -> None:
    failed = {name for name, _ in faults}
    print(f"{what}: {sum(one.id not in failed for one in Creature)} of {len(Creature)}")
    for name, fault in sorted(faults):
        print(f"  {name}: {fault}")


async def run(folder: Path, without: Collection[str], picture: Path | None) -> bool:
    async with open_day_home(folder) as home, open_reef(home) as page:
        errors: list[Fault] = []
        page.on("pageerror", lambda error: errors.append(("the page", str(error))))
        began, trail = time.monotonic(), Trail(home)
        await go_dark(page)
        await watch(page)
        camera = asyncio.create_task(photograph_the_busiest(page, picture)) if picture else None
        proofs, faults = await live(home, page, trail, without)
        if camera:
            camera.cancel()
        replay_faults = await replay(home, page, trail, proofs)
    print(f"{machine()}; {len(trail.events):,} events in {time.monotonic() - began:.0f} s")
    report("Lit by its own work, in its own process", faults)
    report("Replayed at its time", replay_faults + errors)
    return not (faults or replay_faults or errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="+", choices=SCENES, default=[], help="to see it fail")
    parser.add_argument("--picture", type=Path, help="a PNG to save the reef's busiest moment in")
    given = parser.parse_args()
    with TemporaryDirectory(prefix="annie-bench-") as folder:
        sys.exit(not asyncio.run(run(Path(folder), given.without, given.picture)))


if __name__ == "__main__":
    main()
