from datetime import date

from annie.cli.demo.tour import invented_day
from tests.support.world import eventually


async def titles(world):
    listed = (await world.context.get("/v1/conversations")).json()["conversations"]
    return [conversation["title"] for conversation in reversed(listed)]


async def test_each_finished_conversation_is_titled_from_its_own_words(world):
    await world.start("context")
    day = invented_day(date(2026, 3, 1), world.settings.zone)
    await world.store(*(segment.model_dump(mode="json") for segment in day))
    assert await world.pending() == len(day)

    await world.start("worker")
    await world.settle()

    topics = ["swimming lesson", "heavier paper", "Lighthouse Ledger", "bicycle", "school play"]
    spoken = " ".join(segment.text for segment in day).lower()
    for title, topic in zip(await titles(world), topics, strict=True):
        assert topic.lower() in title.lower()
        assert all(phrase in spoken for phrase in title.lower().split(", "))


async def test_a_conversation_is_titled_when_silence_ends_it_and_again_if_it_changes(world):
    await world.start("context", "worker")
    await world.store({"id": "1", "text": "The boiler is leaking."})
    await world.settle()
    assert await titles(world) == [None]

    world.clock.advance(seconds=120)

    async def is_titled():
        return await titles(world) == ["The boiler is leaking."]

    await eventually(is_titled)
    await world.store({"id": "1", "text": "ボイラーが漏れています"})
    await world.settle()
    assert await titles(world) == ["ボイラーが漏れています"]


async def test_nothing_is_owed_only_once_every_conversation_has_its_title(world):
    await world.start("context", "worker")
    await world.store(
        *({"text": "Hm.", "conversation": str(n), "said_at": "2026-01-01"} for n in range(130))
    )

    await world.settle()

    assert await world.sql("SELECT id FROM context.conversations WHERE title IS NULL") == []
