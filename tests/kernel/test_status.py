from unittest.mock import AsyncMock

from fastapi import FastAPI
from redis.asyncio import Redis

from annie.core.clients import VoiceClient
from annie.core.vitals import failure_file
from annie.kernel.status.survey import survey
from tests.support.world import eventually


async def test_each_service_is_asked_wherever_it_runs(world, telegram):
    async def services():
        return {
            one["name"]: one for one in (await world.kernel.get("/v1/status")).json()["services"]
        }

    async def have(**wanted):
        found = await services()
        return all(found[name]["state"] == state for name, state in wanted.items())

    await world.start("context", "kernel", "worker", "telegram")
    up = dict.fromkeys(("kernel", "context", "worker", "postgres", "redis"), "up")
    await eventually(lambda: have(**up, voice="down", telegram="waiting"))

    await world.chat("Hello", channel="telegram")
    await world.stop("worker", "context")
    failure_file(world.home, "worker").write_text("The disk is full.")
    assert await have(worker="down", context="down", kernel="up")
    assert (await services())["worker"]["note"] == "The disk is full."
    status = (await world.kernel.get("/v1/status")).json()
    assert status["telegram_last_at"] == "2026-03-02T09:00:00+05:30"


async def test_without_its_servers_it_says_what_it_cannot_know(world):
    stranger = FastAPI()
    stranger.get("/health")(lambda: "fine")
    world.configure(voice_url=await world.serve(stranger))
    pool, redis = AsyncMock(), Redis(unix_socket_path=str(world.home / "gone"), retry=None)
    pool.fetchval.side_effect = ConnectionRefusedError

    async with VoiceClient(world.settings) as voice:
        status = await survey(world.settings, pool, redis, [voice])

    assert {one.name: one.state for one in status.services} == {
        "kernel": "up",
        **dict.fromkeys(("voice", "postgres", "redis"), "down"),
        **dict.fromkeys(("worker", "telegram"), "unknown"),
    }
