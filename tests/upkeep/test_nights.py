"""The routine: when it runs, what goes on after a failure, and what the owner hears."""

import asyncio
import json
import os
from datetime import timedelta

import pytest

from annie.worker.upkeep import backup
from tests.support.upkeep import last_night
from tests.support.world import MONDAY_MORNING, eventually

STEPS = ["decay", "log", "tables", "index", "reindex", "files", "inbox", "audit", "backup", "drill"]


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Sets the Python that runs in place of the backup command, which has tests of its own."""

    def run(code):
        monkeypatch.setattr(backup, "NIGHTLY_COMMAND", ("-S", "-c", code))

    return run


def printing(**night):
    return f"print({json.dumps(night)!r})"


def overwrite(file, old, new):
    """In place, since she may be adding to it."""
    with file.open("r+b") as stored:
        stored.seek(stored.read().index(old))
        stored.write(new)


async def heard(world, **duration):
    messages = [one for one in await world.pass_time(**duration) if one["kind"] == "upkeep"]
    return [(one["decision"], one["text"]) for one in reversed(messages)]


async def states(world):
    return {name: step["state"] for name, step in (await last_night(world)).items()}


async def test_a_fortnight_of_nights(world, command):
    command(printing(backed_up=True, records=1, size=9, drilled=True))
    world.configure(upkeep_time=None, quiet_hours="off", nightly_backup=True)
    await world.start("context", "kernel", "worker")
    await eventually(lambda: world.sql("SELECT 1 FROM kernel.timetable WHERE routine = 'upkeep'"))
    await world.store("The ferry leaves at nine.")
    await world.settle()
    unbegun = (await world.kernel.get("/v1/upkeep")).json()
    assert unbegun == {"last": None, "next_at": "2026-03-03T03:00:00+05:30"}
    for name, days in (("old", 400), ("recent", 300)):
        await world.sql(
            "INSERT INTO kernel.outbox (id, kind, channel, session, text, state, task_ids, at) "
            "VALUES ($1, 'cycle', 'dashboard', '', '', 'dropped', '{}', $2)",
            *(name, MONDAY_MORNING - timedelta(days=days)),
        )

    # The machine sleeps through three nights, and wakes in the afternoon.
    assert await heard(world, days=3, hours=6) == []
    assert await states(world) == dict.fromkeys(STEPS, "ok")
    runs = await world.sql("SELECT state FROM kernel.runs ORDER BY due_at")
    assert [run["state"] for run in runs] == ["missed", "missed", "done"]
    assert [one["id"] for one in await world.listed("messages")] == ["recent"]
    [done] = await world.decisions("upkeep_done")
    assert (done["creature"], done["decision"]) == ("crab", "sound")

    # A step that fails does not stop the next, and the news waits for the morning.
    (world.home / "index/keywords.new").touch()
    (world.home / "index/keywords/all/meta.json").unlink()
    assert [decision for decision, _ in await heard(world, hours=12)] == ["later"]
    assert await states(world) == dict.fromkeys(STEPS, "ok") | {"index": "failed"}
    (world.home / "index/keywords.new").unlink()
    await world.routine("upkeep")
    (mended, _), (told, text) = await heard(world, hours=5)
    assert (mended, told) == ("never", "now")
    assert "search index was damaged" in text

    # With this row gone nothing can read memory, and upkeep must not need to.
    await world.sql("DELETE FROM context.progress")
    assert "differed from my log" in (await heard(world, days=1))[2][1]
    await world.store("The ferry is late.")
    await world.settle()

    [file] = (world.home / "log").iterdir()
    overwrite(file, b"ferry", b"merry")
    (told, text) = (await heard(world, days=1))[3]
    assert told == "now"
    assert f"line 1 of {file}" in text
    left_out = dict.fromkeys(["tables", "files", "backup", "drill"], "skipped")
    assert await states(world) == dict.fromkeys(STEPS, "ok") | left_out | {"log": "failed"}
    assert not (await world.kernel.get("/v1/upkeep")).json()["last"]["ok"]
    assert len(await heard(world, days=6)) == 4
    assert len(await heard(world, days=1)) == 5
    overwrite(file, b"merry", b"ferry")
    assert len(await heard(world, days=1)) == 5
    assert await states(world) == dict.fromkeys(STEPS, "ok")


async def test_what_the_backup_command_says_is_passed_on(world, command, tmp_path):
    async def outcome(code):
        command(code)
        return [(one.state, one.advice) for one in await backup.back_up(world.settings)]

    assert await outcome(printing(backed_up=True)) == [("ok", None), ("skipped", None)]
    assert await outcome(printing(trouble="No disk.")) == [
        ("failed", "No disk."),
        ("skipped", None),
    ]
    drilled = printing(backed_up=True, drilled=False, trouble="It differs.")
    assert await outcome(drilled) == [("ok", None), ("failed", "It differs.")]
    [(state, advice), _] = await outcome("raise SystemExit('private words')")
    assert (state, "annie backups nightly" in advice) == ("failed", True)

    pid = tmp_path / "pid"
    command(f"import os, time; open({str(pid)!r}, 'w').write(str(os.getpid())); time.sleep(99)")
    running = asyncio.create_task(backup.back_up(world.settings))
    await eventually(lambda: pid.exists() and pid.read_text())
    running.cancel()
    await asyncio.wait([running])
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)
