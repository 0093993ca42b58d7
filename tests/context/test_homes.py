"""A home that each earlier Annie really wrote still opens, whole.

`scripts/bench/format_fixture.py` made them, of invented speech, with what that Annie then replied.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from operator import itemgetter
from pathlib import Path

import asyncpg
import pytest

from annie.core.addresses import database_url
from annie.core.home import open_home
from annie.core.versions import LOG_FORMAT

# Worked out at each request, and not stored.
_PASSING = ("score", "urgency")


async def move_in(world, fixture):
    shutil.copytree(fixture / "home", world.home, dirs_exist_ok=True)
    (world.home / "spool").mkdir()
    with closing(sqlite3.connect(world.home / "spool/voice.sqlite")) as spool:
        spool.executescript((fixture / "spool.sql").read_text("utf-8"))
    await world.sql("DROP SCHEMA context, kernel, telegram, worker CASCADE")
    connection = await asyncpg.connect(database_url(open_home(world.home)))
    await connection.execute((fixture / "postgres.sql").read_text("utf-8"))
    await connection.close()


def as_far_as(then, now):
    """Today's reply, less the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {
            key: then[key] if key in _PASSING else as_far_as(then[key], now[key]) for key in then
        }
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


@pytest.mark.parametrize("log_format", range(1, LOG_FORMAT + 1))
async def test_it_replies_as_it_did_and_goes_on(world, model, log_format):
    fixture = Path(__file__).with_name("homes") / str(log_format)
    seen = json.loads((fixture / "seen.json").read_bytes())
    lines = (fixture / "home/log/000000000001.jsonl").read_bytes().splitlines()
    assert max(json.loads(line)["format"] for line in lines) == log_format
    await move_in(world, fixture)
    world.configure(owner="Noor", tool_tiers="save_note=3")
    world.clock.time = datetime.fromisoformat(seen["at"])

    await world.start("context", "kernel", "voice")

    for request, then in seen["replies"].items():
        service, path = request.split()
        now = (await getattr(world, service).get(path)).json()
        for reply in (then, now):
            reply.get("inputs", []).sort(key=itemgetter("name"))  # They have no promised order.
        assert as_far_as(then, now) == then, request

    await world.start("worker")  # It reads what was stored before there was one that did.
    await world.settle()
    assert (await world.chat("What is the gate code?"))["citations"][0]["id"] == "s1"
    assert "send Mira the deck" in [one["what"] for one in await world.promises()]

    (approval,) = await world.listed("approvals")
    await world.kernel.post(f"/v1/approvals/{approval['id']}", json={"decision": "approve"})
    assert (await world.task(approval["task_id"]))["state"] == "COMPLETED"
    assert "Call the bank." in (await world.context.get("/v1/notes")).text
