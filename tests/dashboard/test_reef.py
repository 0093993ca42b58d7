import re

from playwright.async_api import expect

from annie.core.creatures import Creature
from annie.core.streams import AUDIT, open_redis
from scripts.generate_kernel_test_data import event
from tests.support.screen import PHONE, assert_accessible
from tests.support.world import eventually


async def publish(world, *events):
    async with open_redis(world.settings) as redis:
        await AUDIT.publish(redis, events)


def begins(creature):
    return event(creature, "work_started", "start", work=creature.id)


def ends(creature):
    return event(creature, "work_finished", "complete", work=creature.id, milliseconds=12)


async def expect_working(page, *creatures):
    async def are_working():
        found = page.locator("[data-creature][data-state=working]")
        ids = await found.evaluate_all("(all) => all.map((one) => one.dataset.creature)")
        return set(ids) == {creature.id for creature in creatures}

    await eventually(are_working)


async def test_each_creature_lights_on_its_own_event_and_none_is_missed_in_an_outage(world, screen):
    await world.start("context", "kernel")
    await world.decisions("task_recover")
    await publish(world, begins(Creature.OWL))
    await world.decisions("work_started")
    page = await screen.open("/", reduced_motion="reduce")
    await expect_working(page, Creature.OWL)
    await expect(page.locator("[data-creature]:has([data-drawing] svg)")).to_have_count(48)

    # No two creatures are in the same ones of these six groups, so a mix-up of any two would show.
    lit = {Creature.OWL}
    for bit in range(6):
        group = {one for number, one in enumerate(Creature, 1) if number >> bit & 1}
        await publish(world, *map(ends, lit - group), *map(begins, group - lit))
        await expect_working(page, *group)
        lit = group

    connection = page.get_by_role("status", name="Connection")
    await page.route("**/v1/events/stream", lambda route: route.fulfill(status=502), times=2)
    await world.stop("kernel")
    await expect(connection).to_contain_text("Offline")
    await publish(world, *map(ends, lit), begins(Creature.DRAGON), begins(Creature.EAGLE))
    await world.start("kernel")
    await expect(connection).to_be_empty()
    await expect_working(page, Creature.DRAGON)  # The eagle's work died with the kernel.

    await publish(world, ends(Creature.DRAGON))
    await page.locator("[data-creature=dragon]").press("Enter")
    await expect(page).to_have_url(re.compile(r"\?creature=dragon$"))
    panel = page.get_by_role("region", name="Dragon")
    await expect(panel).to_contain_text("Turns speech into text")
    await expect(panel).to_contain_text("Usual12 ms")
    await assert_accessible(page)
    await page.keyboard.press("Escape")
    await expect(page.locator("[data-creature=dragon]")).to_be_focused()
    await page.keyboard.press("Home")
    await page.keyboard.press("ArrowDown")
    await expect(page.locator("[data-creature=narwhal]")).to_be_focused()
    await expect(page.locator("[data-creature][tabindex='0']")).to_be_focused()

    await page.set_viewport_size({"width": 1280, "height": 620})
    await page.wait_for_function("() => document.documentElement.scrollHeight === innerHeight")
    await page.set_viewport_size(PHONE["viewport"])
    await page.wait_for_function("() => document.documentElement.scrollHeight > innerHeight")
