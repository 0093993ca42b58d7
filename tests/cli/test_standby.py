"""A second home takes over from shipped backups, and is the same Annie."""

import asyncio
import shutil

import pytest

from annie import AnnieError
from annie.cli.backup.folder import name_for, update_record
from annie.cli.backup.nightly import run_nightly
from annie.cli.backup.pace import FULL_SPEED
from annie.cli.backup.standby import candidates, take_over
from annie.core import backups
from annie.core.backups import backup_folder, read_record, unless_taken_over
from annie.core.home import open_home
from annie.core.streams import open_redis
from tests.support.world import eventually

SERVICES = ("context", "kernel", "worker")


async def seen(world):
    answer = await world.chat("What did I say about the photos?", session="checking")
    return {
        "segments": await world.segments(),
        "answer": (answer["reply"], answer["citations"]),
        "promises": await world.promises(state="all"),
        "reminders": await world.listed("reminders"),
        "approvals": await world.listed("approvals"),
    }


async def move_to(world, home):
    """The tests have one Postgres and one Redis, so the new home gets them emptied."""
    await world.sql("DROP SCHEMA context, kernel, telegram, worker CASCADE")
    async with open_redis(world.settings) as redis:
        await redis.flushdb()
    open_home(home)
    shutil.copy(world.home / "annie.env", home)
    world.home, world._read = home, (None, None)


async def test_a_standby_is_the_same_annie_less_what_she_has_forgotten_since(
    world, tmp_path, secret, traces
):
    await world.start(*SERVICES)
    await world.store(
        {"text": "I will send Ines the photos on Friday.", "is_owner": True},
        {"id": "locker", "text": f"The locker code is {secret}.", "conversation": "gym"},
    )
    await world.settle()
    assert secret in (await world.chat("What is the locker code?"))["reply"]
    await world.chat("Remind me tomorrow at 9am to water the fern")
    invited = await world.kernel.post("/v1/people", json={"name": "Mira", "role": "contact"})
    pairing = {"code": invited.json()["code"], "chat": 5, "is_group": False, "account": "M"}
    await world.kernel.post("/v1/pairings", json=pairing)
    await world.chat('Send "Dinner is ready" to Mira')
    update_record(world.home, drilled_at=world.clock.now())
    assert (await asyncio.to_thread(run_nightly, world.settings, world.clock, FULL_SPEED)).backed_up

    await world.context.delete("/v1/segments/locker")
    await world.settle()
    before, primary = await seen(world), world.settings
    assert all(before.values())
    assert "photos on Friday" in before["answer"][0]
    await world.store("This came after the backup.")
    await world.stop(*SERVICES)
    shipped = shutil.copytree(backup_folder(primary), tmp_path / "shipped")
    world.clock.advance(seconds=1)
    on_its_way = name_for(shipped, world.clock.now(), read_record(primary.home).home, False).file
    on_its_way.write_bytes(candidates(shipped)[0].read_bytes()[:5000])
    world.clock.advance(seconds=-1)
    assert "locker" not in next(shipped.glob("forgotten-*.json")).read_text()
    shutil.rmtree(backup_folder(primary))

    used = open_home(tmp_path / "used").model_copy(update={"database_url": primary.database_url})
    with pytest.raises(AnnieError, match="already holds tables"):
        await asyncio.to_thread(take_over, used, world.clock, candidates(shipped), str, print)
    await move_to(world, tmp_path / "standby")
    passed_over = []
    restored, note = await asyncio.to_thread(
        take_over, world.settings, world.clock, candidates(shipped), str, passed_over.append
    )
    assert (restored.forgotten, [on_its_way.name in str(one) for one in passed_over]) == (1, [True])
    await world.start(*SERVICES)
    await world.settle()
    assert await seen(world) == before
    assert traces(secret) == []
    assert (await world.store({"id": "locker", "text": "Again."}))["stored"] == 0

    [approval] = before["approvals"]
    await world.kernel.post(f"/v1/approvals/{approval['id']}", json={"decision": "approve"})
    assert (await world.task(approval["task_id"]))["state"] == "COMPLETED"
    fired = [one["text"] for one in await world.pass_time(days=1) if one["kind"] == "reminder"]
    assert ["water the fern" in text.lower() for text in fired] == [True]

    shutil.copytree(shipped, backup_folder(primary))
    night = await asyncio.to_thread(run_nightly, primary, world.clock, FULL_SPEED)
    assert (night.backed_up, note.name in night.trouble) == (False, True)


async def test_a_service_stands_down_when_it_sees_the_note_and_does_not_start_again(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(backups, "_LOOK_SECONDS", 0.01)
    settings, steps = open_home(tmp_path / "home"), []
    backup_folder(settings).mkdir()
    note = backups.takeover_note(backup_folder(settings), update_record(settings.home).home)
    backups.takeover_note(backup_folder(settings), "0123abcd").touch()  # Another home's.

    async def service(_, stopping):
        steps.append("started")
        await stopping.wait()
        steps.append("drained")

    running = asyncio.create_task(unless_taken_over(service, settings, asyncio.Event()))
    await eventually(lambda: steps)
    note.touch()
    with pytest.raises(AnnieError, match="A standby has taken over"):
        await running
    monkeypatch.setattr(backups, "_LOOK_SECONDS", 60)
    with pytest.raises(AnnieError, match=note.name):
        await unless_taken_over(service, settings, asyncio.Event())
    assert steps == ["started", "drained"]


def test_a_standby_does_not_guess_between_homes(tmp_path):
    with pytest.raises(AnnieError, match="no nightly backup"):
        candidates(tmp_path)
    files = [tmp_path / f"annie-2026-03-02T030000Z-0000000{home}.zip" for home in "12"]
    for file in files:
        file.touch()
    with pytest.raises(AnnieError, match="several homes"):
        candidates(tmp_path)
    backups.takeover_note(tmp_path, "00000002").touch()
    assert candidates(tmp_path) == files[:1]
