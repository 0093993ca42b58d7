import pytest

from annie.core.errors import Unavailable
from annie.core.streams import REMEMBERED, Consumer, open_redis
from annie.core.wire.understanding import Remembered


@pytest.fixture
async def redis(world):
    async with open_redis(world.settings) as redis:
        await REMEMBERED.publish(redis, [Remembered(seq=seq) for seq in (1, 2, 3)])
        await redis.xgroup_create(REMEMBERED.key, "group", id="0")
        yield redis


class Handler:
    def __init__(self, fails=None, on=2):
        self.fails, self.on, self.handled = fails, on, []

    async def __call__(self, entries):
        numbers = [entry.seq for _, entry in entries]
        if self.fails and self.on in numbers:
            raise self.fails
        self.handled += numbers


async def test_an_outage_parks_nothing_and_keeps_the_order(redis):
    handler = Handler(Unavailable("down"))
    consumer = Consumer(redis, REMEMBERED, "group", handler)
    for _ in range(10):
        with pytest.raises(Unavailable):
            await consumer.step()

    handler.fails = None
    await consumer.step()

    assert handler.handled == [1, 2, 3]
    assert await redis.xlen(REMEMBERED.parked_key) == await redis.xlen(REMEMBERED.key) == 0


async def test_an_entry_that_is_itself_bad_is_parked_and_the_rest_go_on(redis):
    await redis.xadd(REMEMBERED.key, {"json": b"\xff not json"})
    await REMEMBERED.publish(redis, [Remembered(seq=4)])
    handler = Handler(KeyError())
    consumer = Consumer(redis, REMEMBERED, "group", handler)

    for _ in range(2):
        with pytest.raises(KeyError):
            await consumer.step()
    await consumer.step()

    assert handler.handled == [1, 3, 4]
    assert await redis.xlen(REMEMBERED.parked_key) == 2


async def test_what_a_dead_consumer_held_is_kept_and_then_reclaimed(redis):
    await redis.xreadgroup("group", "dead", {REMEMBERED.key: ">"}, count=1)
    handler = Handler()

    await Consumer(redis, REMEMBERED, "group", handler, "alive").step()
    assert handler.handled == [2, 3]
    assert await redis.xlen(REMEMBERED.key) == 3

    await Consumer(redis, REMEMBERED, "group", handler, "alive", abandoned_after_ms=0).step()
    assert handler.handled == [2, 3, 1]
    assert await redis.xlen(REMEMBERED.key) == 0


async def test_wake_ups_and_departed_members_do_not_pile_up(redis):
    await redis.xreadgroup("group", "holding", {REMEMBERED.key: ">"}, 1)
    await redis.xgroup_createconsumer(REMEMBERED.key, "group", "departed")
    await REMEMBERED.publish(redis, [Remembered(seq=seq) for seq in range(4, 1500)])
    assert await redis.xlen(REMEMBERED.key) == 1000

    handler = Handler()
    consumer = Consumer(redis, REMEMBERED, "group", handler, "holding", 1000, abandoned_after_ms=0)
    await consumer.step()
    members = await redis.xinfo_consumers(REMEMBERED.key, "group")
    await consumer.step()

    assert b"departed" not in [member["name"] for member in members]
    assert handler.handled == list(range(500, 1500))
    assert not await redis.exists(REMEMBERED.parked_key)
