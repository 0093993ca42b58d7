import asyncio

import pytest

from annie.core.presence import presence_key
from annie.core.streams import open_redis
from annie.core.wire.messages import Draft
from annie.worker import service
from annie.worker.crew import Crew
from tests.support.world import eventually


async def test_two_workers_share_the_work_and_do_each_piece_once(world, outpost, monkeypatch):
    homes, both_busy = [], asyncio.Barrier(2)

    async def briefing(occasion):
        homes.append(occasion.settings.home)
        await both_busy.wait()
        return [Draft(key=occasion.key, text=f"Briefing {occasion.key}")]

    monkeypatch.setitem(service.ROUTINES, "briefing", briefing)
    await world.start("context", "kernel", "worker")
    second = outpost("worker")
    await second.start("worker")

    for _ in range(2):
        await world.kernel.post("/v1/routines/briefing/run")
    assert len(await world.pass_time()) == 2
    assert sorted(homes) == [world.home, second.home]

    things = ("deck", "invoice", "photos", "contract")
    for thing in things:
        said = {"text": f"I'll send Mira the {thing} by Friday.", "is_owner": True}
        await world.store(said | {"conversation": thing})
        await world.settle()
    assert len(await world.promises()) == len(things)
    status = (await world.kernel.get("/v1/status")).json()["services"]
    assert "2 processes" in next(one["note"] for one in status if one["name"] == "worker")

    async def segments_read(least):
        """A worker tells of its reading afterwards, so it must not be stopped before that."""
        events = await world.events(creature="librarian")
        read = sum(one["data"].get("segments", 0) for one in events)
        return read >= least and read

    assert await eventually(lambda: segments_read(len(things))) == len(things)
    await world.stop("worker")  # The other goes on alone.
    await world.kernel.post("/v1/routines/upkeep/run")
    await world.store("The gate code has changed.")
    await world.settle()
    assert await eventually(lambda: segments_read(len(things) + 1)) == len(things) + 1
    await second.stop("worker")
    [night] = await world.sql("SELECT attempts FROM kernel.runs WHERE routine = 'upkeep'")
    assert night["attempts"] == 0  # Its home has no log to back up.


async def test_a_run_stays_with_a_living_worker_and_leaves_a_dead_one(world):
    await world.start("kernel")

    async def claim(worker, **fields):
        reply = await world.kernel.post("/v1/runs", json={"worker": worker, **fields})
        return (reply.json()["run"] or {}).get("routine")

    await world.kernel.post("/v1/routines/briefing/run")
    assert await claim("a") == "briefing"
    assert await claim("b") is None  # It cannot tell who lives, so it waits for the lease.
    assert await claim("b", living=["b"]) == "briefing"
    world.clock.advance(hours=2)
    assert await claim("a", living=["a", "b"]) is None


async def test_a_job_is_one_workers_until_it_fails_there_or_that_worker_dies(world):
    done, is_broken = [], False
    async with open_redis(world.settings) as redis:

        async def join(name):
            async def step():
                if is_broken:
                    raise ConnectionError
                done.append(name)

            await redis.set(presence_key("worker", name), "{}")
            return Crew(redis, name, 0).by_one("footnotes", step)

        a, b = await join("a"), await join("b")
        for step in (a, b, a, b):
            await step()
        is_broken = True
        with pytest.raises(ConnectionError):
            await a()
        is_broken = False
        for step in (b, a):
            await step()
        await redis.delete(presence_key("worker", "b"))
        await a()

        assert done == ["a", "a", "b", "a"]
        assert [await Crew(redis, name, 0).living() for name in "ab"] == [["a"], None]
