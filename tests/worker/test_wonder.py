"""The Daily Wonder from end to end. Every event, paper and article here is invented."""

import asyncio
import io
from collections import Counter
from datetime import date

import pytest
from fastapi.responses import RedirectResponse, Response
from PIL import Image

from annie.worker.wonder import daily
from tests.support import public_sites as pages
from tests.support.web_site import WebSite

TODAY = date(2026, 3, 2)
WIKIPEDIA = pages.ON_THIS_DAY.format(TODAY)
NEBULA = (
    'Why does this <a href="https://x.example">nebula</a> glow green? Oxygen in its outer shell '
    "is lit by the hot star at its heart. The shell is as wide as a hundred of our solar systems. "
    "This fourth sentence is one too many."
)
BEES = "Bees that live in towns make more honey than those on farms. Their hives are also calmer."


@pytest.fixture
async def sites(world):
    site = await pages.public_sites(world)
    organ = "The first pedal harpsichord (pictured) was demonstrated to an audience of two goats."
    site.pages = {
        WIKIPEDIA: pages.on_this_day(
            pages.event(1702, "The first siege of Oxmoor killed many of the people.", "Oxmoor"),
            pages.event(1811, organ, "Pedal_harpsichord", picture=f"{site.url}/330px-h.jpg"),
            {"text": "An entry that has no year."},
        ),
        pages.APOD: pages.apod(TODAY, "The Kettle Nebula", NEBULA, f"{site.url}/kettle.png"),
        pages.ARXIV: pages.rss("arXiv", pages.paper("Beekeeping in towns", BEES, TODAY)),
        "kettle.png": Response(pages.image((3000, 2000), "PNG")),
        "960px-h.jpg": Response(pages.image()),
    }
    world.configure(wonder=True)
    return site


async def picture_of(world, message):
    found = await world.kernel.get(f"/v1/messages/{message['id']}/picture")
    return Image.open(io.BytesIO(found.content))


async def test_a_wonder_follows_the_briefing_and_is_never_repeated(world, sites):
    await world.start("context", "kernel", "worker")

    await world.routine("briefing")
    [first] = [one for one in await world.pass_time() if one["kind"] == "wonder"]

    assert first["text"] == (
        "The Kettle Nebula\n\nWhy does this nebula glow green? Oxygen in its outer shell is lit by "
        "the hot star at its heart. The shell is as wide as a hundred of our solar systems.\n\n"
        "NASA's Astronomy Picture of the Day (picture: Ada Quill)\n"
        "https://nasa.example/image-article/apod-2026-03-02/"
    )
    assert (first["silent"], first["state"], first["cited"]) == (True, "sent", [])
    assert (await picture_of(world, first)).size == (1600, 1067)
    for _ in range(3):
        sent = await world.routine("wonder")
    by_title = {one["text"].splitlines()[0]: one for one in sent}
    assert len(sent) == 3
    assert set(by_title) == {"The Kettle Nebula", "On this day in 1811", "Beekeeping in towns"}
    assert "pictured" not in by_title["On this day in 1811"]["text"]
    assert (await picture_of(world, by_title["Beekeeping in towns"])).format == "PNG"


async def test_speech_changes_the_choice_and_no_request(world, sites):
    await world.start("context", "kernel", "worker")

    async def wonder_and_requests():
        sites.hits.clear()
        sites.queries.clear()
        [wonder] = await world.routine("wonder")
        await world.sql("DELETE FROM kernel.outbox")
        return wonder, (Counter(sites.hits), sorted(sites.queries))

    before, asked_before = await wonder_and_requests()
    said = "Zanzibar has a harpsichord with a pedal, and I want to hear it."
    await world.store(
        {"text": said, "is_owner": True, "said_at": "2026-03-01T10:00", "conversation": "c"}
    )
    after, asked_after = await wonder_and_requests()

    assert "Nebula" in before["text"]
    assert "harpsichord" in after["text"]
    assert asked_after == asked_before
    assert "zanzibar" not in str(after).lower()


async def test_a_source_that_fails_is_left_out_and_with_all_down_there_is_no_message(
    world, sites, monkeypatch
):
    released = asyncio.Event()

    async def slow():
        await released.wait()

    monkeypatch.setattr(daily, "SECONDS", 1.5)
    sites.pages |= {
        WIKIPEDIA: Response("{not JSON"),
        pages.APOD: Response(status_code=500),
        pages.ARXIV: Response(b" " * 2_100_000),
        "slow": slow,
        "feed": Response("<html>Moved.</html>"),
    }
    world.configure(feeds=f"{sites.url}/slow?key=hush, {sites.url}/feed")
    await world.start("context", "kernel", "worker")

    assert await world.routine("wonder") == []
    events = await world.decisions("source_left_out", 5)
    assert {one["data"]["source"] for one in events} == {
        *("wikipedia", "nasa", "arxiv", "feed 1", "feed 2")
    }
    assert "hush" not in str(events)
    released.set()
    sites.pages["feed"] = pages.rss("Hive", pages.item("Bees", BEES, "https://h.example/1", TODAY))
    [wonder] = await world.routine("wonder")
    assert wonder["text"] == f"Bees\n\n{BEES}\n\nHive\nhttps://h.example/1"


async def test_an_address_in_outside_text_never_reaches_a_private_one(world, sites):
    private = WebSite()  # On loopback like the other stand-in, but not among the exceptions.
    private.url = await world.serve(private.app)
    private.pages["camera.jpg"] = Response(pages.image())
    camera = f"{private.url}/camera.jpg"
    sites.pages = {
        pages.APOD: pages.apod(TODAY, "The Kettle Nebula", NEBULA, camera),
        pages.ARXIV: RedirectResponse(private.url),
        "hop": RedirectResponse(camera),
        "feed": pages.rss(
            "Hive",
            pages.item("Tap this", BEES, camera, TODAY),
            pages.item("Bees", BEES, "https://h.example/1", TODAY, picture=f"{sites.url}/hop"),
        ),
    }
    world.configure(feeds=f"{sites.url}/feed")
    await world.start("context", "kernel", "worker")

    [wonder] = await world.routine("wonder")

    assert wonder["text"].startswith("Bees")
    assert (sites.hits["hop"], private.hits) == (1, {})
