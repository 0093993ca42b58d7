"""The dashboard in real Chromium."""

import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

ROOT = Path(__file__).parents[2]
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
# Chromium without its windows, which cost more than most tests. Playwright's own is one too.
HEADLESS_SHELL = shutil.which("chromium-headless-shell")

_AXE = ROOT / "dashboard" / "node_modules" / "axe-core" / "axe.min.js"
_PATIENCE = 60_000  # It only keeps a failing test from hanging.

expect.set_options(timeout=_PATIENCE)


class Screen:
    def __init__(self, world, playwright):
        self._world = world
        self._playwright = playwright
        self.browser = None
        self.faults = []

    async def launch(self, *flags, chromium=None):
        chromium = chromium or shutil.which("chromium") or shutil.which("chromium-browser")
        self.browser = await self._playwright.chromium.launch(executable_path=chromium, args=flags)

    async def new_page(self, **options):
        """One that is not signed in. `options` are those of a Playwright context."""
        if self.browser is None:
            await self.launch(chromium=HEADLESS_SHELL)
        defaults = {"base_url": str(self._world.kernel.base_url), "locale": "en-GB", **DESKTOP}
        page = await self.browser.new_page(**defaults | options)
        page.set_default_timeout(_PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_breach)
        return page

    async def open(self, path="/", **options):
        page = await self.new_page(**options)
        token = self._world.settings.token.get_secret_value()
        assert (await page.request.post("/v1/sign-in", data={"code": token})).ok
        await page.goto(path)
        return page

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


@asynccontextmanager
async def open_screen(world):
    async with async_playwright() as playwright:
        screen = Screen(world, playwright)
        yield screen
        if screen.browser:
            await screen.browser.close()


async def barriers(page, contrast=True):
    """What axe finds serious or critical, and sideways scrolling."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(_AXE.read_text())
    rules = {"color-contrast": {"enabled": contrast}}
    options = {"resultTypes": ["violations"], "preload": False, "rules": rules}
    found = await page.evaluate("async (how) => (await axe.run(how)).violations", options)
    serious = [
        f"{violation['id']}: {node['html']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    width = await page.evaluate("document.documentElement.scrollWidth")
    return serious + ["the page scrolls sideways"] * (width > page.viewport_size["width"])


async def assert_accessible(page):
    """On a phone and on a desktop. Colours are the same on both, and the slowest thing to check."""
    await page.set_viewport_size(PHONE["viewport"])
    assert await barriers(page, contrast=False) == []
    await page.set_viewport_size(DESKTOP["viewport"])
    assert await barriers(page) == []
