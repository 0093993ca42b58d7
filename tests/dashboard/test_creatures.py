"""The drawings and their catalogue.

After changing a drawing on purpose, renew the baseline and look at it before you commit it:

    RENEW_BASELINE=1 pytest tests/dashboard/test_creatures.py
"""

import io
import os
from itertools import combinations
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from playwright.async_api import expect

from annie.core.creatures import Creature
from tests.support.screen import DESKTOP, PHONE, barriers

BASELINE = Path(__file__).with_name("catalogue.png")
IDS = [creature.id for creature in Creature]
STATES = ["idle", "activating", "working", "completing", "error"]
CELL = 64
COLUMNS = 4 * len(STATES)
SHRINK = 2

# Fonts decide where the page puts each picture, so the pictures are pinned to a grid instead.
_PIN_TO_GRID = """([cell, columns]) => {
    const sheet = document.body.appendChild(document.createElement("div"));
    sheet.id = "sheet";
    sheet.style.cssText = `position: fixed; top: 0; z-index: 99; background: #061529;
        display: grid; grid-template-columns: repeat(${columns}, ${cell}px)`;
    sheet.append(...document.querySelectorAll("figure > [data-look]"));
}"""
_LEAVE_SILHOUETTES = """() => {
    sheet.style.background = "black";
    for (const part of sheet.querySelectorAll("[data-look] > *")) {
        part.style.filter = part.dataset.drawing ? "brightness(0) invert(1)" : "opacity(0)";
    }
}"""


async def test_the_catalogue_shows_48_different_creatures_as_its_baseline_does(world, screen):
    await world.start("context", "kernel")
    page = await screen.open(
        "/creatures#pigeon", reduced_motion="reduce", viewport=PHONE["viewport"]
    )
    await expect(page.get_by_role("heading", name="Pigeon")).to_be_in_viewport()
    await expect(page.get_by_role("figure")).to_have_count(48 * len(STATES))
    entries = await page.get_by_role("main").get_by_role("listitem").all_inner_texts()
    for creature, entry in zip(Creature, entries, strict=True):
        assert entry.lower().startswith(creature.id.replace("-", " "))
        assert creature.process in entry
        assert entry.split()[-len(STATES) :] == STATES
        assert "Asleep" not in entry
    assert await barriers(page) == []

    await page.get_by_role("link", name="Reef", exact=True).click()
    await page.get_by_role("link", name="Meet the creatures").click()
    await expect(page.get_by_role("heading", name="Creatures", level=1)).to_be_in_viewport()

    await page.set_viewport_size(DESKTOP["viewport"])
    await page.evaluate(_PIN_TO_GRID, [CELL, COLUMNS])
    picture = ImageOps.posterize((await photograph(page)).reduce(SHRINK), 4)  # A small file.
    await page.evaluate(_LEAVE_SILHOUETTES)
    silhouettes = cells((await photograph(page)).convert("L"))[:, 0] > 128

    shapes = dict(zip(IDS, silhouettes, strict=True))
    assert [name for name in IDS if shapes[name].mean() < 0.1] == [], "These have no drawing"
    assert [(a, b) for a, b in combinations(IDS, 2) if overlap(shapes[a], shapes[b]) > 0.85] == []

    for name, states in zip(IDS, cells(picture.convert("L")), strict=True):
        assert all(differ(*pair) for pair in combinations(states, 2)), f"{name} needs colour"

    if os.environ.get("RENEW_BASELINE"):
        picture.save(BASELINE, optimize=True)
    with Image.open(BASELINE) as baseline:
        pairs = zip(IDS, cells(picture), cells(baseline.convert("RGB")), strict=True)
    assert [name for name, now, then in pairs if differ(now, then)] == [], __doc__


async def photograph(page):
    return Image.open(io.BytesIO(await page.locator("#sheet").screenshot())).convert("RGB")


def cells(sheet):
    """Pixels by creature, state, row, column and channel."""
    side = sheet.width // COLUMNS
    grid = np.asarray(sheet, dtype=int).reshape(-1, side, COLUMNS, side, len(sheet.getbands()))
    return grid.swapaxes(1, 2).reshape(len(IDS), len(STATES), side, side, -1)


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def differ(one, other):
    """Anti-aliasing changes many pixels a little. A change of shape changes some a lot."""
    return (np.abs(one - other).max(axis=-1) > 48).sum() > 4
