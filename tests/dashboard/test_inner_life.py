"""Her inner life in Chromium. All speech here is invented."""

import io
import wave

import pytest
from playwright.async_api import expect

from annie.core.wire.journal import OPENING
from tests.kernel.test_awakening import JOB, PROUD, journalled, thinks, wake
from tests.support.screen import PHONE, assert_accessible, barriers

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def alive(world):
    world.look_seconds = 0.05
    world.configure(inner_life=True, journal_time="off", review_time="off")


def silence(seconds):
    with wave.open(sound := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(int(8000 * seconds) * 2))
    return sound.getvalue()


async def visit(page, tab):
    await page.get_by_role("navigation", name="Inner life").get_by_text(tab).click()


async def confirm(page, button):
    await button.click()
    await page.get_by_role("dialog").locator("[type=submit]").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_she_wakes_on_the_reef_is_heard_and_skipped_and_her_page_is_read(
    world, model, screen
):
    world.clock.advance(hours=-3)
    model.reasoning_field, model.script = None, [thinks(PROUD, stalls=True)]
    await world.start("context", "kernel")
    await journalled(world, ([*JOB, MARKUP], f"Mira's news made Noor proud. {MARKUP}"))
    page = await screen.open("/", reduced_motion="reduce")
    await expect(page.get_by_role("link", name="She is asleep")).to_be_visible()

    await wake(world)
    await expect(page.locator("[data-creature=phoenix]")).to_have_attribute("data-state", "working")
    await page.get_by_role("link", name="She is waking").click()
    thinking = page.get_by_role("log", name="Her thinking")
    await expect(thinking).to_contain_text(PROUD)

    # The heading is soon said. Her first thought would go on for a minute.
    sounds = [silence(0.05), silence(60)]
    await page.route("**/musings/*/speech", lambda route: route.fulfill(body=sounds.pop(0)))
    await page.evaluate(
        "() => { const { play } = Audio.prototype;"
        "Audio.prototype.play = function () { return play.call(window.voice = this) } }"
    )
    await page.get_by_role("button", name="Listen").click()
    await page.wait_for_function("() => window.voice?.duration > 50 && !voice.paused")
    await assert_accessible(page)
    await page.get_by_role("button", name="Skip", exact=True).click()
    await expect(page.get_by_role("link", name="She is awake")).to_be_visible()
    await expect(thinking).to_have_count(0)
    assert await page.evaluate("voice.paused")

    main = page.get_by_role("main")
    await main.get_by_role("link", name="A conversation").click()
    await expect(page.get_by_role("list", name="Transcript")).to_contain_text(MARKUP)
    await expect(main).to_contain_text(f"{OPENING}Mira's news made Noor proud. {MARKUP}")
    assert await page.locator("img").count() == 0
    await world.context.delete("/v1/segments/0-0")
    await expect(main).to_contain_text("Its footnote went")
    await expect(main).not_to_contain_text("Leeds")
    await confirm(page, page.get_by_role("button", name="Tear out"))
    await expect(main).to_contain_text("The journal has no pages yet")


async def test_the_owner_reads_and_corrects_all_of_her_and_can_turn_it_off(world, screen):
    world.configure(spontaneous=False, guesses=True)
    await world.start("context", "kernel", "worker")
    glad = f"I am so happy, this is wonderful! {MARKUP}"
    await world.store({"text": glad, "is_owner": True, "speaker": "Noor Haddad"})
    await world.routine("cycle")
    await world.stop("worker")
    await world.context.post("/v1/thoughts", json={"text": MARKUP, "written_by": "model"})
    await world.sql(
        """
        WITH signals AS (
            INSERT INTO kernel.signals (id, kind, domain, at)
            SELECT n, 'answer_confirmed', 'answers', $1 FROM generate_series(1, 6) AS n
        ), lowering AS (
            INSERT INTO kernel.lowerings
            VALUES ('notes', 'action_unwanted', $1, $1::timestamptz + '14 days', $1)
        ), account AS (INSERT INTO kernel.accounts (name) VALUES ('work'))
        INSERT INTO kernel.trials (id, account, recipients, state, proposed_at, ends_at)
        VALUES ('abc123', 'work', '{priya@example.org}', 'running', $1, $1::timestamptz + '14 days')
        """,
        world.clock.now(),
    )
    page = await screen.open("/inner", **PHONE)
    main, button = page.get_by_role("main"), page.get_by_role("button")

    async def is_sound():
        return await barriers(page, contrast=False) == [] and not await page.locator("img").count()

    await expect(main).to_contain_text("ANNIE_SPONTANEOUS=true")
    [cycle, *_] = await world.listed("cycles")
    await page.get_by_role("slider", name="Desire").focus()
    await expect(main).to_contain_text(f"threshold {cycle['threshold']:.2f}")
    assert await is_sound()

    await visit(page, "Thoughts")
    await confirm(page, main.locator("li", has_text=MARKUP).last.get_by_role("button"))

    await visit(page, "Identity")
    await page.get_by_role("button", name="Edit").click()
    await page.get_by_label("IDENTITY.md").fill(f"You are Annie. {MARKUP}\n")

    async def edit_the_file_first(route):
        """Any sooner, and the page might learn of it and not let the owner save."""
        if route.request.method == "PUT" and not edits:
            edits.append((world.home / "IDENTITY.md").write_text("You are Ann.\n"))
        await route.continue_()

    edits = []
    await page.route("**/v1/identity", edit_the_file_first)
    await page.get_by_role("button", name="Save").click()
    await page.get_by_role("button", name="Go on with mine").click()
    await page.get_by_role("button", name="Save").click()
    await expect(page.get_by_role("button", name="Edit")).to_be_focused()
    assert (world.home / "IDENTITY.md").read_text() == f"You are Annie. {MARKUP}\n"

    world.clock.advance(hours=10)
    await world.sql(
        "INSERT INTO kernel.identity_proposals (id, day, at, shift, base, line, reason, state) "
        "VALUES (repeat('a', 24), $2, $1, '0', 3, 'Never use emoji.', $3, 'waiting')",
        *(world.clock.now(), world.clock.now().date(), MARKUP),
    )
    proposal = page.get_by_role("article", name="She proposes")
    await expect(proposal).to_contain_text("Added: - Never use emoji.")
    await expect(proposal.get_by_role("button", name="Approve")).to_be_visible()
    assert await is_sound()
    await proposal.get_by_role("button", name="Approve").click()
    await expect(page.get_by_role("region", name="History")).to_contain_text("which you approved")

    await visit(page, "Trust")
    await expect(main.locator("li", has_text="Accuracy").first).to_contain_text("6 good, 0 bad")
    await expect(main.locator("li", has_text="Continuity")).to_contain_text("Too early to say")
    assert await is_sound()
    await confirm(page, button.get_by_text("Lift"))
    await expect(main).to_contain_text("Nothing is lowered")
    await button.get_by_text("Revoke").click()
    await expect(main).to_contain_text("You revoked her last step up")

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await visit(page, "Your mood")
    await expect(main.get_by_role("link", name=glad)).to_be_visible()
    assert await is_sound()
    assert not any("guesses" in url for url in asked)
    await button.get_by_text("Show her guesses").click()
    await button.get_by_text("Turn guesses off").click()
    await expect(main).to_contain_text("Guesses are off")

    await page.get_by_role("link", name="Today").click()
    for message, shown in (("What do I owe?", "You owe nothing"), ("ok thanks", "left it there")):
        await expect(page.get_by_role("button", name="Send")).to_be_visible()
        await page.get_by_label("Message", exact=True).fill(message)
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("log")).to_contain_text(shown)

    world.configure(inner_life=False)
    await world.restart("kernel")
    await page.goto("/inner/thoughts")
    await expect(main).to_contain_text("ANNIE_INNER_LIFE=true")
    await expect(page.get_by_role("link", name="She is")).to_have_count(0)
    await confirm(page, button.get_by_text("Erase all"))
    await expect(main).to_contain_text("No thoughts yet")
