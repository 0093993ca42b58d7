"""Her files are written again, and the owner's are left alone. All is invented."""

from tests.support import journal
from tests.support.findings import claim, facts, firm, hear, person, turn
from tests.support.saves import TIDES, save, upload
from tests.support.upkeep import take_step
from tests.support.world import eventually

YOURS = "<!-- annie:yours -->\n"


async def test_entity_files_and_journal_pages(world):
    world.configure(inner_life=True)
    await world.start("context")
    jobs = (("Ivo", "Acme"), ("Ana", "Birch"))
    await hear(
        world, *(turn(f"{a} is at {b}", claim(person(a), "works_at", firm(b))) for a, b in jobs)
    )
    talks = ["blank", "edited", "torn", "unlisted", "altered"]
    for hour, name in enumerate(talks, 10):
        await world.store(*journal.news(name, f"02T{hour}:00"))
    await journal.copy(world, *talks, has_model=False)
    pages = {one["conversation"]: world.home / one["file"] for one in await journal.entries(world)}
    sound = {"journal_pages": 0, "entity_files": 0}
    assert (await take_step(world.context, "files"))["counts"] == sound
    ivo, ana, acme = (world.home / f"entities/{name}.md" for name in ("Ivo", "Ana", "Acme"))
    whole = {file: file.read_text() for file in (ivo, acme, *pages.values())}

    await world.stop("context")
    ivo.write_text("".join(line for line in whole[ivo].splitlines(True) if "Acme" not in line))
    await world.start("context")
    acme.unlink()
    (world.home / "SHADOWS.jsonl").unlink(missing_ok=True)
    ana.write_text(ana.read_text().replace(YOURS, f"{YOURS}She keeps bees.\n"))
    pages["blank"].write_bytes(b"\0" * 100)
    pages["edited"].write_text(mine := whole[pages["edited"]] + "My own afterthought.\n")
    pages["torn"].unlink()
    await world.sql("DELETE FROM context.journal_pages WHERE conversation = 'unlisted'")
    await world.sql(
        "UPDATE context.journal_pages SET turns = turns - 0 WHERE conversation = 'altered'"
    )
    check = await take_step(world.context, "files")

    assert check["counts"] == {"journal_pages": 3, "entity_files": 1}
    assert check["advice"] is None
    assert not pages["torn"].exists()
    del whole[pages["torn"]]
    assert {file: file.read_text() for file in whole} == whole | {pages["edited"]: mine}
    assert [one["length"] for one in await journal.entries(world)] == [2] * 4
    assert "She keeps bees." in ana.read_text()
    assert len(await facts(world)) == 3
    assert (world.home / "SHADOWS.jsonl").exists()
    assert (await take_step(world.context, "files"))["counts"] == sound


async def test_inbox_files(world):
    await world.start("context", "kernel")
    receipts = [await save(world, text=text) for text in TIDES[:3]]
    receipts.append(await upload(world, "mills.txt", TIDES[3].encode()))

    async def is_filed():
        return not await world.sql("SELECT 1 FROM kernel.saves WHERE owed <> '{}'")

    await eventually(is_filed)
    inbox = world.home / "inbox"
    deleted, moved, edited, _ = (next(inbox.glob(f"*({r['id'][:6]}*.md")) for r in receipts)
    title = deleted.read_text().splitlines()[3]
    assert (await take_step(world.kernel, "inbox"))["state"] == "ok"

    deleted.unlink()
    moved.rename(inbox / "My own name.md")
    edited.write_text("All mine now.")
    [original] = (inbox / "files").iterdir()
    original.unlink()
    check = await take_step(world.kernel, "inbox")

    assert check["counts"] == {"saves": 4, "pages_written": 1, "originals_lost": 1}
    assert "a backup from before has it" in check["advice"]
    assert title in deleted.read_text()
    assert (moved.exists(), edited.read_text()) == (False, "All mine now.")
    again = await take_step(world.kernel, "inbox")
    assert (again["state"], again["advice"]) == ("ok", None)
