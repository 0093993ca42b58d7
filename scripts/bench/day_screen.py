"""The owner's browser: watching the reef, and travelling in time."""

import math
import shutil
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from day_home import Home
from playwright.async_api import Page, async_playwright, expect

from annie.core.creatures import Creature

Spells = dict[str, list[tuple[float, float]]]
"""For each creature's id, the milliseconds at which it lit and at which it went dark again."""

_CLOCK = '[aria-label="Moment in time"] time'
_LIT = '[data-creature]:not([data-state="idle"])'
# In time travel, a change is noted under the time that the page shows.
_WATCH = """(clock) => {
    window.watcher?.disconnect();
    window.sightings = [];
    const shown = document.querySelector(clock);
    const note = ({ dataset }) => sightings.push(
        [dataset.creature, dataset.state, shown ? Date.parse(shown.dateTime) : Date.now()]);
    document.querySelectorAll("[data-creature]").forEach(note);
    window.watcher = new MutationObserver((changes) => changes.forEach((one) => note(one.target)));
    watcher.observe(document.querySelector("[role=toolbar]"),
        { subtree: true, attributeFilter: ["data-state"] });
}"""


@asynccontextmanager
async def open_reef(home: Home) -> AsyncIterator[Page]:
    """By a sign-in link, as `annie open` does."""
    async with async_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport={"width": 1440, "height": 900}, locale="en-GB")
        await page.goto((await home.kernel.post("/v1/sign-in-links")).json()["url"])
        await expect(page.locator("[data-creature]")).to_have_count(len(Creature), timeout=60_000)
        yield page
        await browser.close()


async def watch(page: Page) -> None:
    await page.evaluate(_WATCH, _CLOCK)


async def spells_seen(page: Page) -> Spells:
    """Since `watch`."""
    changes = defaultdict(list)
    for creature, state, at in await page.evaluate("sightings"):
        changes[creature].append((state != "idle", at))
    spells: Spells = defaultdict(list)
    for creature, its in changes.items():
        for (was_lit, _), (is_lit, at) in pairwise([(False, 0), *its]):
            if is_lit and not was_lit:
                spells[creature].append((at, math.inf))
            elif was_lit and not is_lit:
                spells[creature][-1] = spells[creature][-1][0], at
    return spells


async def count_lit(page: Page) -> int:
    return await page.locator(_LIT).count()


async def photograph_the_busiest(page: Page, file: Path) -> None:
    """Until it is cancelled."""
    most = 0
    while True:
        await page.wait_for_timeout(250)
        if (lit := await count_lit(page)) > most:
            most = lit
            await page.screenshot(path=file)


class TimeTravel:
    """The Time page, by its own controls."""

    def __init__(self, page: Page, midnight: datetime) -> None:
        self._page = page
        self._midnight = round(midnight.timestamp() * 1000)
        self._slider = page.get_by_role("slider", name="Moment")

    async def open(self) -> None:
        await self._page.get_by_role("link", name="Time", exact=True).click()
        await self._slider.wait_for()

    async def show_only(self, creature_id: str) -> None:
        await self._page.get_by_role("combobox", name="Creature").select_option(creature_id)

    async def drag_to(self, at: int) -> None:
        await self._slider.fill(str(at - self._midnight))

    async def next_event(self) -> int | None:
        """The time that the page then shows, if it has a later event."""
        button = self._page.get_by_role("button", name="Next event")
        if await button.is_disabled():
            return None
        await button.click()
        shown = await self._page.locator(_CLOCK).first.get_attribute("datetime")
        return round(datetime.fromisoformat(shown or "").timestamp() * 1000)

    async def is_lit(self, creature_id: str) -> bool:
        return bool(await self._page.locator(f'{_LIT}[data-creature="{creature_id}"]').count())

    async def play_from(self, at: int) -> Spells:
        await self.show_only("")
        await self.drag_to(at)
        await self._page.get_by_role("combobox", name="Speed").select_option("10")
        await watch(self._page)
        await self._page.get_by_role("button", name="Play").click()
        await self._page.get_by_role("button", name="Pause").wait_for(state="hidden", timeout=0)
        return await spells_seen(self._page)
