"""Shared lists from end to end. All speech here is invented."""

import asyncio
from datetime import timedelta

import annie
from annie.context.rebuild import rebuild
from tests.support.world import eventually


def said(name, text, **fields):
    return {"id": name, "conversation": name, "speaker": "Ines", "text": text} | fields


async def listed(world, name="groceries", **query):
    found = await world.context.get(f"/v1/lists/{name}", params=query)
    return {one["item"]: one["source"] for one in found.raise_for_status().json()["items"]}


async def change(world, **body):
    return (await world.context.post("/v1/lists/groceries", json=body)).raise_for_status().json()


async def test_speech_keeps_the_list_and_the_family_sees_only_what_is_harmless(world):
    await world.start("context", "worker")
    long_ago = (world.clock.now() - timedelta(days=20)).isoformat()
    await world.store(
        said("eggs", "We're out of Eggs and oat milk."),
        said("again", "Can you pick up an egg and some limes?"),
        said("clinic", "I'm at the clinic until five. Can you pick up bread and metformin?"),
        said("old", "We need more flour.", said_at=long_ago),
        said("import", "We need more rice.", origin="owner", source="import:whatsapp:chat.txt"),
        said("candles", "We need more candles."),
    )
    await world.settle()
    assert "candles" in await listed(world)
    await world.store(
        said("got", "I got the milk."), said("hush", "It's a surprise.", conversation="candles")
    )
    await world.settle()

    owners, familys = await listed(world), await listed(world, "Shopping", scope="family")
    assert list(owners) == list(familys) == ["egg", "limes", "bread"]
    assert owners["bread"]["text"] == "Can you pick up bread and metformin?"
    assert (familys["bread"], familys["limes"]["id"]) == (None, "again")

    await world.stop("worker", "context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.start("context", "worker")
    assert await listed(world) == owners

    await world.store(said("again", "Can you pick up the children?"))
    await world.settle()
    assert list(await listed(world)) == ["eggs", "bread"]


async def test_the_family_can_neither_see_nor_remove_what_is_not_everyday_goods(world):
    await world.start("context")
    added = await change(world, add=["Limes", "steroid cream", "Lisinopril"])
    assert [one["shared"] for one in added["added"]] == [True, False, False]
    await change(world, add=["za'atar"], scope="family")
    assert list(await listed(world, scope="family")) == ["Limes", "za'atar"]

    tried = await change(world, remove=["cream", "lisinopril"], origin="family")
    cleared = await change(world, clear=True, origin="family")

    assert tried == {"added": [], "removed": [], "missing": ["cream", "lisinopril"]}
    assert "steroid" not in str(cleared)
    assert list(await listed(world)) == ["steroid cream", "Lisinopril"]
    assert (await world.decisions("list_changed"))[0]["creature"] == "nautilus"
    for body in ({}, {"add": [" "]}, {"add": ["x"], "origin": "outside"}):
        assert (await world.context.post("/v1/lists/groceries", json=body)).status_code == 422


async def test_the_client_changes_any_list_once(world):
    await world.start("context")

    def use():
        with annie.Annie(world.home) as client:
            first = annie.ListChange(add=["nails", "100% wool'; --"], id="once")
            client.change_list(first, "hardware")
            client.change_list(annie.ListChange(remove=["Nail"]), "hardware")
            client.change_list(first, "hardware")
            return [one.item for one in client.list_items("hardware")], client.list_items()

    assert await asyncio.to_thread(use) == (["100% wool'; --"], [])


async def test_the_list_in_words(world):
    await world.start("context", "kernel")

    for origin, message, reply in [
        ("family", "What's on the grocery list?", "The grocery list is empty."),
        ("owner", "We need more coffee", "Put on the grocery list: coffee."),
        (
            "family",
            "Add oat milk, some eggs and limes to the shopping list, please",
            "Put on the grocery list: oat milk, eggs, limes.",
        ),
        (
            "owner",
            "put Ozempic on the list",
            "Put on the grocery list: Ozempic. Only you can see Ozempic.",
        ),
        (
            "owner",
            "take milk and jam off the list",
            "Taken off the grocery list: oat milk. Not on the grocery list: jam.",
        ),
        ("family", "we got the eggs", "Taken off the grocery list: eggs."),
        ("owner", "We need more time", "Noted. I'll remember that."),
        ("owner", "We got the tickets", "Noted. I'll remember that."),
        ("overheard", "Clear the list", "Noted. I'll keep that as someone else's words."),
        ("family", "what's on the list", "On the grocery list: coffee, limes."),
        ("family", "Clear the list", "Taken off the grocery list: coffee, limes."),
        ("owner", "what's on the list", "On the grocery list: Ozempic."),
    ]:
        assert (await world.chat(message, origin=origin))["reply"] == reply


async def test_a_forgotten_item_is_in_no_table_log_or_reply(world):
    await world.start("context", "worker", "kernel")
    await world.store(said("wish", "We're out of tamarind."))
    await world.settle()
    assert "tamarind" in (await world.chat("What's on the list?"))["reply"]
    assert "tamarind" in (await world.chat("Clear the list"))["reply"]

    (await world.context.delete("/v1/segments/wish")).raise_for_status()
    await world.settle()

    async def is_out_of_chats():
        return "tamarind" not in str(await world.listed("turns"))

    await eventually(is_out_of_chats)
    assert await world.sql("SELECT * FROM context.list_findings") == []
    assert not any("tamarind" in file.read_text() for file in (world.home / "log").iterdir())
