"""Saving, from the share to the file and the search. All is invented."""

import asyncio

from fastapi.responses import HTMLResponse, Response

from tests.kernel.test_video import captions, sound
from tests.support.model_server import says
from tests.support.saves import (
    STEPS,
    TIDES,
    groceries,
    page,
    recipe_html,
    save,
    saved,
    titles,
    upload,
)
from tests.support.sound import QUESTION, STATEMENT, ByLength, recording
from tests.support.world import eventually


async def test_each_share_is_named_filed_and_found_as_outside_text(world, site):
    await world.start("context", "kernel")
    site.pages["mills"] = page("How tide mills worked", TIDES)
    site.pages["dal"] = HTMLResponse(recipe_html())
    site.pages["paid"] = Response(status_code=402)

    article = await save(world, url=f"{site.url}/mills", request_id="once")

    assert article["reply"] == "Saved the article “How tide mills worked”."
    text = (world.home / (await saved(world, article))["file"]).read_text()
    assert f"Source: <{site.url}/mills>" in text and "## Summary" in text
    assert all(line in text for line in TIDES) and "Cookie" not in text
    answer = await world.chat("What turned the wheel of a tide mill?")
    assert answer["reply"].startswith("From the saved article “How tide mills worked”")
    assert (answer["citations"][0]["quote"], answer["citations"][0]["origin"]) == (
        TIDES[1],
        "outside",
    )
    assert await save(world, url=f"{site.url}/mills", request_id="once") == article
    again = await save(world, text=f"{site.url}/mills?utm_source=letter")
    assert again["id"] == article["id"] and "I already have" in again["reply"]
    assert site.hits["mills"] == 1

    recipe = await save(world, url=f"{site.url}/dal", note="add it to the grocery list")
    assert "the recipe “Lime dal” (4 ingredients" in recipe["reply"]
    assert f"2. {STEPS[1]}" in (await saved(world, recipe))["markdown"]
    assert await groceries(world) == ["250g red lentils", "1 onion", "2 limes"]

    for path, cause in {"paid": "paywall", "gone": "The link is dead"}.items():
        kept = await save(world, url=f"{site.url}/{path}")
        assert cause in kept["reply"] and (await saved(world, kept))["url"].endswith(path)
    site.pages["gone"] = page("Back again", TIDES[:3])
    assert (await save(world, url=f"{site.url}/gone"))["reply"] == "Saved the article “Back again”."

    picture = await upload(world, "../x.jpg", b"\xff\xd8\xff.", note="The wine that we liked")
    assert picture["reply"] == "Saved the picture “The wine that we liked”."
    assert (world.home / "inbox" / "files" / f"{picture['id']}.jpg").read_bytes()[3:] == b"."
    assert len(await titles(world)) == len(list((world.home / "inbox").glob("*.md"))) == 5
    assert await world.decisions("saved")


async def test_the_clipboard_is_saved_by_ear_and_a_swap_stops_what_is_in_flight(world, site):
    async def say(words, **fields):
        return (await world.chat(words, **fields))["reply"]

    async def hangs():
        await over.wait()

    over = asyncio.Event()
    await world.start("context", "kernel")
    site.pages |= {"dal": HTMLResponse(recipe_html()), "slow": hangs, "slower": hangs}
    site.pages["mills"] = page("How tide mills worked", TIDES)

    await save(world, text="hunter2 is the password", clipboard=True)
    world.clock.advance(minutes=5)
    assert (await say("Annie, save this")).startswith("Save what?")
    await say(f"Save this {site.url}/mills", channel="pendant")
    held = await save(world, text=f"{site.url}/mills", clipboard=True)
    assert held["id"] == "clipboard" and not await titles(world) and not site.hits
    said = await say("Annie, save this.", channel="pendant")
    assert said == "Saved the article “How tide mills worked”."
    assert "forgotten nothing" in await say("Forget that, take this")

    swapped = await say(f"Forget that, take this: {site.url}/dal")

    assert swapped.startswith(
        "I've forgotten the article “How tide mills worked”. Saved the recipe “Lime dal”"
    )
    assert [file.name[:8] for file in (world.home / "inbox").glob("*.md")] == ["Lime dal"]
    assert all("sluice" not in text for text in await world.texts())
    assert "3 items" in await say("Add the ingredients to the shopping list")
    assert "3 items" in await say("put the dal ingredients on the grocery list")
    assert await say("Add milk to the grocery list") == "Put on the grocery list: milk."
    assert await groceries(world) == ["250g red lentils", "1 onion", "2 limes", "milk"]

    waiting = asyncio.create_task(world.kernel.post("/v1/inbox", json={"url": f"{site.url}/slow"}))
    await eventually(lambda: site.hits["slow"])
    text = await save(world, text="Elm lasts longest under water.", note="forget that, take this")
    assert "/slow. Saved the text “Elm lasts longest under water”." in text["reply"]
    assert (await waiting).status_code == 409
    assert await say("Forget that") == "I've forgotten the text “Elm lasts longest under…”."

    waiting = asyncio.create_task(save(world, url=f"{site.url}/slower"))
    await eventually(lambda: site.hits["slower"])
    world.clock.advance(seconds=25)
    slow = await waiting
    assert "slow to read" in slow["reply"]
    await world.task(slow["task_id"], "RUNNING")
    await say(f"Save this instead {site.url}/mills")
    assert (await world.task(slow["task_id"]))["state"] == "CANCELLED"
    over.set()
    assert await say("What have I saved?") == (
        "You saved:\n- the article “How tide mills worked”, today\n"
        "- the recipe “Lime dal” (4 ingredients, 2 steps, 4 servings, 30 minutes), today"
    )
    for asked, named in {
        "What did I save about sluice gates?": "mills",
        "which recipes have I saved today": "dal",
        "What did I save yesterday?": "didn't save anything",
    }.items():
        assert named in (listed := await say(asked)) and listed.count("\n") < 2
    assert "can't be undone" in await say("Forget the dal recipe")
    await say("Yes")

    async def is_gone():
        return await groceries(world) == ["milk"]

    await eventually(is_gone)
    assert await titles(world) == ["How tide mills worked"]


async def test_a_video_gives_its_captions_and_a_podcast_goes_on_from_the_stop(world, site):
    world.recogniser = ByLength()
    await world.start("context", "kernel", "voice")
    track = '<track kind="captions" srclang="en" src="/film.vtt">'
    site.pages["film"] = HTMLResponse(f'<title>Bees</title><video src="/film.mp4">{track}</video>')
    site.pages["film.vtt"] = Response(
        captions("Bees dance to share a route."), media_type="text/vtt"
    )
    site.pages["film.mp4"] = Response(b"moving pictures", media_type="video/mp4")

    video = await save(world, url=f"{site.url}/film")

    assert video["reply"] == "Saved the video “Bees” (from its captions)."
    assert "**0:00** Bees dance to share a route." in (await saved(world, video))["markdown"]
    assert not site.hits["film.mp4"]
    assert "fetching the video file" in (await world.chat("Keep the video too"))["reply"]
    await world.task((await saved(world, video))["task_id"])
    assert (world.home / "inbox/files" / f"{video['id']}.mp4").read_bytes() == b"moving pictures"

    podcast = await upload(world, "Keys.wav", sound(), note="I stopped at 2:05")

    assert "“Keys.wav” (from 2:05 on). I'm listening" in podcast["reply"]
    assert QUESTION in (await world.task(podcast["task_id"]))["result"]
    heard = (await saved(world, podcast))["markdown"]
    assert QUESTION in heard and STATEMENT not in heard

    for note, is_kept in (("", False), ("keep the video", True)):
        clip = await upload(world, "Keys.mov", recording("question"), note=note)
        if clip["task_id"]:
            assert "not the file" in (await world.task(clip["task_id"]))["result"]
            assert "send it again" in (await world.chat("Keep the video"))["reply"]
        assert (world.home / "inbox/files" / f"{clip['id']}.mov").exists() == is_kept
        assert ("The original" in (await saved(world, clip))["markdown"]) == is_kept


async def test_a_save_outlasts_an_outage_and_forgetting_reaches_its_files(
    world, model, site, secret, traces
):
    model.otherwise = says("Mills once ran on the tide.")
    await world.start("context", "worker")
    await world.store({"text": "I met Ines Duarte at the market.", "is_owner": True})
    await world.settle()
    await world.stop("context")
    await world.start("kernel")
    planted = f"I promise to send Mira the {secret} papers by Friday, and that is certain."
    site.pages["mills"] = page("How tide mills worked", [*TIDES, planted])
    site.pages["more"] = page("Tide mills of the estuary", TIDES[:2])

    first = await save(world, url=f"{site.url}/mills", note="for the trip")
    await world.restart("kernel")
    await world.start("context")

    async def text_with(receipt, part):
        one = await saved(world, receipt)
        return part in one["markdown"] and one["markdown"]

    await eventually(lambda: text_with(first, "[[Ines Duarte]]"))
    await eventually(lambda: text_with(first, "on the tide.\n\n(Written by a language model.)"))
    assert not any(request.get("tools") for request in model.requests)
    second = await save(world, url=f"{site.url}/more")
    assert await text_with(second, "[[How tide mills worked (")
    file = world.home / (await saved(world, first))["file"]
    file.write_text(f"{file.read_text()}My own remark.\n")
    await world.settle()
    assert await world.promises(state="all") == []

    found = await world.search(f"{secret} papers")
    await world.context.delete(f"/v1/segments/{found[0]['id']}")
    await world.settle()

    assert traces(secret) == []
    assert all(part in file.read_text() for part in (TIDES[2], "[forgotten]", "My own remark."))
    assert (await world.kernel.delete(f"/v1/inbox/{first['id']}")).status_code == 200
    await world.settle()
    assert traces("Saltcote") == [] and not await text_with(second, "How tide mills worked")


async def test_what_cannot_be_done_is_told_with_its_cause(world):
    await world.start("kernel")
    faults = [
        ({}, 422, "either a url or a text"),
        ({"url": "ftp://a.example/file"}, 422, "not a web address"),
        ({"text": "x" * 200_001}, 413, "text"),
        ({"url": "a.example", "stopped_at": "1:2:3:4"}, 422, "23:10"),
        ({"text": "Mine", "clipboard": True, "origin": "family"}, 422, "only the owner"),
    ]
    for body, status, cause in faults:
        response = await world.kernel.post("/v1/inbox", json=body)
        assert (response.status_code, cause in response.text) == (status, True), body
    empty = await world.kernel.post("/v1/inbox/files", files={"file": ("a.pdf", b"")})
    assert "it is empty" in empty.text
    assert (await world.kernel.get("/v1/inbox/none")).status_code == 404
    own = await save(world, url=f"{world.kernel.base_url}/health")
    assert "private network" in own["reply"]
    unheard = await upload(world, "a.wav", sound())
    assert "I can't listen" in (await world.task(unheard["task_id"]))["result"]
    assert world.clock.slept.count(1) == 60, "she waits for a voice service that may be starting"
    forwarded = await save(world, text="Hello", note="Forget that, take this", origin="outside")
    assert forwarded["reply"] == "Saved the text “Hello”." and len(await titles(world)) == 3
