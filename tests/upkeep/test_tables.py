"""Damage to the tables is found and put right from the log. The speech is invented."""

import asyncio
import itertools
import shutil
from types import SimpleNamespace

from annie.context.log.projection import TABLES
from annie.context.upkeep import differences
from annie.context.upkeep.replay import Replay
from annie.core.streams import HEARD, open_redis
from annie.core.wire.heard import Heard, Turn
from tests.support.findings import claim, facts, firm, hear, person, turn
from tests.support.upkeep import tables, take_step
from tests.support.world import eventually

SOUND = {"state": "ok", "counts": {}, "advice": None}
STRAY = """
    INSERT INTO context.segments (row, id, text, is_owner, said_at, ended_at, conversation, source,
        origin, scope, scope_given, stored_at, seq, change)
    SELECT rows + 3, 'stray', 'The vault code is a walrus.', false, now(), now(), 'c', 'api',
        'overheard', 'private', false, now(), 1, changes + 1 FROM context.progress
"""


async def a_life(world):
    """With a forgetting in it, after which a replay numbers its rows differently."""
    await world.start("context")
    await hear(
        world,
        turn("The kettle is new.", id="kettle"),
        turn("A slip of the tongue.", id="slip"),
        turn("Ivo is at Acme", claim(person("Ivo"), "works_at", firm("Acme")), id="ivo"),
        turn("Mira is at Birch", claim(person("Mira"), "works_at", firm("Birch")), id="mira"),
        turn("The ferry leaves at nine.", id="ferry"),
    )
    for path, body in (
        ("promises", {"what": "return the ladder"}),
        ("lists/groceries", {"add": ["limes"]}),
    ):
        (await world.context.post(f"/v1/{path}", json=body)).raise_for_status()


async def forget(world, **order):
    forgotten = await world.context.post("/v1/forget", json={"confirm": True, **order})
    forgotten.raise_for_status()


async def erased(world):
    await eventually(lambda: world.sql("SELECT 1 FROM context.progress WHERE erased = forgotten"))


async def test_every_kind_of_damage_is_repaired_and_nothing_else_is_touched(world, monkeypatch):
    await a_life(world)
    await forget(world, segments=["slip"])
    await erased(world)
    whole = await tables(world)
    assert await take_step(world.context, "tables") == SOUND
    counted = "SELECT DISTINCT tgrelid::regclass::text FROM pg_trigger WHERE tgname ^@ 'checksum'"
    assert {row[0] for row in await world.sql(counted)} == {f"context.{one}" for one in TABLES}
    untouched = await world.sql("SELECT change FROM context.segments WHERE id = 'kettle'")

    for damage in (
        "DELETE FROM context.segments WHERE id = 'ivo'",
        "UPDATE context.segments SET text = 'The ferry sank.' WHERE id = 'ferry'",
        "UPDATE context.segments SET row = 40 WHERE id = 'mira'",
        STRAY,
        "UPDATE context.claims SET value = 'Cedar' WHERE segment = 'mira'",
        "INSERT INTO context.mentions SELECT * FROM context.mentions WHERE segment = 'ivo'",
        "UPDATE context.promises SET state = 'kept'",
        "TRUNCATE context.list_findings, context.tombstones, context.names",
        "UPDATE context.progress SET watermark = 99",
    ):
        await world.sql(damage)
    (world.home / "postgres").mkdir()
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
        assert "MB of free disk" in (await take_step(world.context, "tables"))["advice"]
    repair = await take_step(world.context, "tables")

    assert repair["state"] == "repaired"
    assert (repair["counts"]["segments"], repair["counts"]["claims"]) == (4, 1)
    assert "put it right" in repair["advice"]
    assert await tables(world) == whole
    assert await world.sql("SELECT change FROM context.segments WHERE id = 'kettle'") == untouched
    assert await take_step(world.context, "tables") == SOUND
    assert (await take_step(world.context, "index"))["advice"] is None
    assert await facts(world) == {"Ivo works at Acme": "current", "Mira works at Birch": "current"}
    await world.store("The walrus is fast asleep.")
    assert (await world.search("walrus"))[0]["text"] == "The walrus is fast asleep."
    assert (await world.search("When does the ferry leave?"))[0]["id"] == "ferry"

    # As in a home from before there were checksums: it is compared once, and nobody is alarmed.
    await world.sql("DELETE FROM context.checksums")
    compared = await take_step(world.context, "tables")
    assert (compared["state"], [*compared["counts"]]) == ("ok", ["records_replayed"])
    assert await take_step(world.context, "tables") == SOUND


async def test_speech_goes_on_during_checks_and_repairs_and_raises_no_alarm(world, monkeypatch):
    await a_life(world)
    numbers, find = itertools.count(), differences.find

    async def speak():
        number = next(numbers)
        await world.store({"id": f"live-{number % 7}", "text": f"Remark number {number}."})

    async def chatter():
        while True:
            await speak()

    talking = asyncio.create_task(chatter())
    try:
        for name in ("log", "tables", "index", "reindex", "files"):
            result = await take_step(world.context, name)
            assert (result["state"], result["advice"]) == ("ok", None)
            assert "records_replayed" not in result["counts"]
    finally:
        talking.cancel()
        await asyncio.wait([talking])

    async def find_while_speech_arrives(replay):
        await speak()  # It would wait for ever if the comparison held the log.
        return await find(replay)

    monkeypatch.setattr(differences, "find", find_while_speech_arrives)
    await world.sql("DELETE FROM context.segments WHERE id = 'ferry'")
    repair = await take_step(world.context, "tables")
    assert repair["counts"].keys() == {"segments", "records_replayed"}
    assert repair["counts"]["segments"] == 1
    assert f"Remark number {next(numbers) - 1}." in await world.texts()


async def test_a_repair_never_brings_back_what_is_forgotten(world, monkeypatch, secret, traces):
    await a_life(world)
    lost_at = "2026-03-01T10:00:00+05:30"
    await world.store(
        {"id": "lost", "text": f"The first word is a{secret}.", "said_at": lost_at},
        {"id": "late", "text": f"The second word is b{secret}."},
    )
    await world.sql("DELETE FROM context.segments WHERE id = 'lost'")
    await forget(world, since="2026-03-01T09:00", until="2026-03-01T11:00")
    await erased(world)
    analyse, replayed = Replay.analyse, asyncio.Event()

    async def hang_the_first_time(replay):
        await analyse(replay)
        if not replayed.is_set():
            replayed.set()
            await asyncio.Event().wait()

    monkeypatch.setattr(Replay, "analyse", hang_the_first_time)
    repair = asyncio.create_task(take_step(world.context, "tables"))
    await replayed.wait()
    await forget(world, segments=["late"])

    assert (await repair)["state"] == "repaired"
    await erased(world)
    assert traces(secret) == []
    assert await take_step(world.context, "tables") == SOUND


async def test_speech_that_damaged_tables_refused_is_stored_after_the_repair(world):
    await world.start("context")
    await world.store("The kettle is new.")
    async with open_redis(world.settings) as redis:
        await world.sql("DELETE FROM context.progress")
        refused = await world.context.post("/v1/segments", json={"segments": [{"text": "Wait."}]})
        assert (refused.status_code, "annie rebuild" in refused.text) == (503, True)
        times = dict.fromkeys(("said_at", "ended_at"), world.clock.now())
        said = Heard(route="omi-transcript", turns=[Turn(id="t", text="The ferry left.", **times)])
        for body in (said.model_dump_json(), "{"):
            await redis.xadd(HEARD.parked_key, {"json": body})

        repair = await take_step(world.context, "tables")

        assert (repair["state"], repair["counts"]["speech_sent_again"]) == ("repaired", 1)
        assert await redis.xlen(HEARD.parked_key) == 1
    await eventually(lambda: world.sql("SELECT 1 FROM context.segments WHERE text ~ 'ferry'"))
    assert (await take_step(world.context, "tables"))["state"] == "ok"
