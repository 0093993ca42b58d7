"""An early log opens with no tables beside it. The fixture is invented."""

import shutil
from pathlib import Path


async def holds_the_fixture(world):
    await world.start("context", "worker")
    await world.settle()
    assert await world.texts() == ["I'll send Mira the deck by Friday.", "The gate code is 4471."]
    assert [one["what"] for one in await world.promises()] == ["send Mira the deck"]


async def test_a_log_of_format_1_opens_and_its_speech_is_then_understood(world):
    shutil.copytree(Path(__file__).with_name("formats") / "1", world.home / "log")

    await holds_the_fixture(world)

    for path, kept in (
        ("notes", "blue coat"),
        ("summaries", "quiet day"),
        ("conversations", "Deck"),
    ):
        assert kept in (await world.context.get(f"/v1/{path}")).text
    await world.context.delete("/v1/segments/s2")
    await world.settle()
    assert not any("4471" in file.read_text() for file in (world.home / "log").iterdir())
