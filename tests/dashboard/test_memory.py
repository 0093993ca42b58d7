"""All the speech here is invented."""

import io
import zipfile

from playwright.async_api import expect

from tests.support.findings import claim, entities, facts, firm, hear, mention, person, place, turn
from tests.support.saves import TIDES, upload
from tests.support.screen import assert_accessible
from tests.support.world import eventually

MARKUP = "<img src=x onerror=alert(1)>"
# The page's query client is found where React keeps it, since nothing exposes it.
CACHED = """() => {
    const root = document.getElementById("root");
    let fiber = root[Object.keys(root).find((key) => key.startsWith("__reactContainer"))];
    for (fiber = fiber.stateNode.current; !fiber.memoizedProps?.client; fiber = fiber.child);
    const queries = fiber.memoizedProps.client.getQueryCache().getAll();
    return JSON.stringify(queries.map((query) => [query.queryKey, query.state.data]));
}"""


async def press(within, name):
    await within.get_by_role("button", name=name, exact=True).click()


async def follow(within, name):
    await within.get_by_role("link", name=name).first.click()


async def confirm(page, verb):
    await press(page.get_by_role("dialog"), verb)
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_a_line_is_found_corrected_and_forgotten(world, screen, secret):
    await world.start("context", "kernel")
    texts = [f"Filler {number}." for number in range(130)]
    texts[100] = f"The locker code is {secret} {MARKUP}"
    line = {"conversation": "gym/1", "speaker": "Speaker 2", "said_at": "2026-03-01T10:00"}
    await world.store(*({"id": f"{n}/50%", "text": text, **line} for n, text in enumerate(texts)))
    await eventually(lambda: world.search("locker code"))
    page = await screen.open("/memory")
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    await page.get_by_role("searchbox").fill("locker code")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("link", name=MARKUP)).to_be_visible()
    await assert_accessible(page)
    await follow(page, secret)
    lines = page.get_by_role("list", name="Transcript").get_by_role("listitem")
    marked = lines.and_(page.locator("[aria-current]"))
    await expect(marked).to_contain_text(MARKUP)
    await expect(marked).to_be_in_viewport()
    await expect(lines).to_have_count(50)
    assert not any("locker" in url for url in asked)

    await press(marked, "Correct or forget")
    await assert_accessible(page)
    await press(marked, "Correct")
    await page.get_by_label("Who said it").fill("Ines")
    await page.get_by_label("every other line of Speaker 2").check()
    await page.get_by_label("The family can see").check()
    await confirm(page, "Save")
    await expect(lines.first).to_contain_text("Ines")
    assert await world.texts(scope="family") == [texts[100]]

    await press(marked, "Forget")
    await expect(page.get_by_role("list", name="What will be forgotten")).to_contain_text(secret)
    assert secret in await page.evaluate(CACHED)
    await confirm(page, "Forget 1 line")
    await expect(lines).to_have_count(49)
    assert secret not in await page.evaluate(CACHED) + await page.content()

    await follow(page, "Earlier")
    await expect(lines.first).to_contain_text("Filler 20.")
    await follow(page, "Conversations")
    await expect(page.get_by_role("region", name="1 March 2026")).to_contain_text("129 lines")
    await assert_accessible(page)
    await follow(page, "129 lines")
    await press(page, "Forget this conversation")
    await confirm(page, "Forget 129 lines")
    await expect(page.get_by_text("no conversations yet")).to_be_visible()
    await upload(world, "tides.txt", "\n\n".join(TIDES).encode())
    await expect(page.get_by_role("link", name="Saved text")).to_contain_text("tides.txt")


async def test_an_entity_is_explored_corrected_merged_and_forgotten(world, screen):
    await world.start("context", "kernel")
    mira, birch = person("Mira"), firm("Birch")
    await hear(
        world,
        turn("Mira works at Acme.", claim(mira, "works_at", firm("Acme")), day=-3),
        turn("Mira is at Birch now.", claim(mira, "works_at", birch), day=-2),
        turn("Birch is in Oslo.", claim(birch, "located_in", place("Oslo")), day=-1),
        turn("Trixie rang.", mention(person("Trixie"))),
    )
    for what, other in [("lend the ladder", "Mira"), ("pay the rent", "Otto")]:
        await world.context.post("/v1/promises", json={"what": what, "with": other})
    known = await entities(world)
    page = await screen.open(f"/memory/graph#around={known['Oslo']['id']}", reduced_motion="reduce")
    figure = page.get_by_role("figure")

    await figure.get_by_role("link", name="Birch, organisation").press("Enter")
    await expect(figure.get_by_role("link")).to_have_count(3)
    await assert_accessible(page)
    await page.reload()
    await follow(page.get_by_role("list", name="Neighbours"), "Mira")
    node = figure.get_by_role("link", name="Mira, person: open its page")
    await node.hover()
    before, address = await node.bounding_box(), page.url
    await page.mouse.down()
    await page.mouse.move(before["x"] + 150, before["y"], steps=3)
    await page.mouse.up()

    async def has_moved():
        return (await node.bounding_box())["x"] > before["x"] + 50

    await eventually(has_moved)
    assert page.url == address, "a drag is no click"
    await node.click()

    history = page.get_by_role("region", name="History")
    await expect(history).to_contain_text("Replaced on 28 Feb 2026 by “Mira works at Birch”")
    await expect(page.get_by_role("region", name="Promises").get_by_role("listitem")).to_have_count(
        1
    )
    await assert_accessible(page)
    await press(page, "Not true")
    await confirm(page, "It is not true")
    await press(page, "State a fact")
    await page.get_by_label("What kind of fact").select_option("allergic_to")
    await page.get_by_label("Who or what").fill("walnuts")
    await confirm(page, "Save")
    stated = await facts(world, entity=known["Mira"]["id"], state="current")
    assert list(stated) == ["Mira is allergic to walnuts"]

    await follow(page, "People & things")
    await expect(page.get_by_role("link", name="Trixie")).to_be_visible()
    await assert_accessible(page)
    await follow(page, "Trixie")
    await press(page, "Merge")
    await page.get_by_role("searchbox").fill("mir")
    await page.get_by_role("button", name="Mira").click()
    await confirm(page, "Merge")
    await expect(page.get_by_text("also called Trixie")).to_be_visible()
    await press(page, "Split")
    await page.get_by_label("Trixie", exact=True).check()
    await confirm(page, "Split")
    await expect(page.get_by_role("heading", name="Trixie", exact=True)).to_be_visible()
    await press(page, "Correct")
    await page.get_by_label("Name", exact=True).fill("Bea")
    await confirm(page, "Save")
    await expect(page.get_by_role("heading", name="Bea", exact=True)).to_be_visible()
    await press(page, "Forget")
    await confirm(page, "Forget 2 lines")
    await expect(page.get_by_role("link", name="Mira")).to_be_visible()
    assert "Trixie" not in await page.evaluate(CACHED) + str(await world.texts())


async def test_files_are_imported_and_the_importers_questions_answered(world, screen):
    await world.start("context", "kernel")
    chat = b"01/02/2024, 10:00 - Ana: Lunch?\n01/02/2024, 10:01 - Noo: At one.\n"
    with zipfile.ZipFile(notes := io.BytesIO(), "w") as archive:
        archive.writestr("2024-03-02.md", "The boiler was serviced.")
        archive.writestr("cat.jpg", "not read")
    page = await screen.open("/memory/import")

    def upload(name):
        return page.get_by_role("listitem").filter(has=page.get_by_role("heading", name=name))

    await page.get_by_label("Choose files").set_input_files(
        [
            {"name": name, "mimeType": "application/octet-stream", "buffer": content}
            for name, content in [("chat.txt", chat), ("notes.zip", notes.getvalue())]
        ]
    )
    await expect(upload("notes.zip")).to_contain_text("1 line remembered")
    await expect(upload("notes.zip")).to_contain_text("cat.jpg")
    await expect(upload("chat.txt")).to_contain_text("day or the month first")
    await assert_accessible(page)
    await page.get_by_label("How are its dates written?").select_option("dmy")
    await press(page, "Import again")
    await expect(upload("chat.txt")).to_contain_text("Are you one of Ana, Noo?")
    await page.get_by_label("Which name is yours?").fill("Noo")
    await press(page, "Import again")

    async def credited():
        return [one["said_at"][:10] for one in await world.segments() if one["is_owner"]]

    assert await eventually(credited) == ["2024-02-01"]
    dropped = await page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File([], 'empty.txt')); return d; }"
    )
    await page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    await expect(upload("empty.txt")).to_contain_text("It is empty.")
