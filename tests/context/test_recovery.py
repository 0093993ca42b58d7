import shutil

import pytest

from annie.context.log.files import Log
from annie.context.log.records import KeptSegment, Spoken
from annie.context.rebuild import rebuild
from annie.core.errors import AnnieError

LINES = ["The ferry leaves at nine.", "The plumber comes on Thursday.", "Priya hates walnuts."]
LOSSES = [
    "tables",
    "index",
    "index/keywords/family",
    "index/keywords/state.json",
    "index/keywords/all/meta.json",
    "index/meanings",
]


async def everything(world):
    await world.settle()
    conversations = (await world.context.get("/v1/conversations")).json()
    return await world.segments(), conversations, await world.search("when is the boat")


@pytest.fixture
async def before(world):
    await world.start("context", "worker")
    await world.store(*({"id": str(number), "text": line} for number, line in enumerate(LINES)))
    await world.store({"id": "0", "text": "The ferry leaves at ten."})
    world.clock.advance(hours=1)
    await world.store("A new conversation.")
    state = await everything(world)
    await world.stop("worker", "context")
    return state


async def test_a_crash_between_the_log_and_the_tables_is_caught_up(world, before):
    segment = KeptSegment(
        **before[0][0] | {"id": "late", "text": "Only in the log"}, ended_at=world.clock.now()
    )
    Log(world.home / "log").append(Spoken(segments=[segment]), world.clock.now())
    with next((world.home / "log").iterdir()).open("ab") as file:
        file.write(b'{"format":1,"seq":99,"stored_at":"20')

    await world.start("context")

    assert len(await world.segments()) == len(before[0]) + 1
    assert (await world.search("only in the log"))[0]["id"] == "late"


@pytest.mark.parametrize("lost", LOSSES)
async def test_a_lost_projection_is_made_again_from_the_log(world, before, lost):
    if lost == "tables":
        await world.sql("DROP SCHEMA context CASCADE")
    elif lost.endswith(".json"):
        (world.home / lost).write_text("{")
    else:
        shutil.rmtree(world.home / lost)

    await world.start("context")

    assert await everything(world) == before


async def test_rebuild_undoes_damage_to_the_tables(world, before):
    await world.sql("UPDATE context.segments SET text = 'spoiled'")
    await world.sql("TRUNCATE context.progress, context.graph_progress")
    with pytest.raises(AnnieError, match="annie rebuild"):
        await world.start("context")

    assert await rebuild(world.settings, world.clock, world.embedder, lambda *_: None) == 4

    await world.start("context")
    assert await everything(world) == before


async def test_tables_that_know_more_than_the_log_are_refused_not_wiped(world, before):
    shutil.rmtree(world.home / "log")

    with pytest.raises(AnnieError, match="annie rebuild"):
        await world.start("context")
    assert len(await world.sql("SELECT * FROM context.segments")) == 4


async def test_the_log_has_one_writer(world):
    await world.start("context")

    with pytest.raises(AnnieError, match="Another process"):
        await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
