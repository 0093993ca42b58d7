"""How the owner said something goes with the segment. All speech here is invented."""

from datetime import timedelta

from annie.context.rebuild import rebuild
from annie.core.streams import HEARD, open_redis
from annie.core.wire.heard import Heard, Turn

BRISK = {"pace": 187.5, "pitch": 213.25, "energy": -21.5}
SLOW = {"pace": 98.75, "pitch": None, "energy": -43.5}
FERRY, PLUMBER = "The ferry leaves at nine tomorrow.", "Ring the plumber about the boiler."


async def hear(world, route, *turns, **fields):
    """Each turn is an id, a text, whether it is the owner's, and its prosody."""
    now = world.clock.now()
    made = [
        Turn(
            id=name,
            text=text,
            speaker="Noor Haddad" if is_owner else "Mira",
            is_owner=is_owner,
            prosody=prosody,
            said_at=now + timedelta(seconds=3 * place),
            ended_at=now + timedelta(seconds=3 * place + 2),
        )
        for place, (name, text, is_owner, prosody) in enumerate(turns)
    ]
    async with open_redis(world.settings) as redis:
        await HEARD.publish(redis, [Heard(route=route, turns=made, **fields)])
    await world.settle()


async def prosodies(world):
    return {segment["text"]: segment["prosody"] for segment in await world.segments()}


async def test_it_is_kept_for_the_owner_alone_until_recredited_or_forgotten(world):
    await world.start("context", "worker")
    await hear(
        world,
        "omi-audio",
        ("a", FERRY, True, BRISK),
        ("b", PLUMBER, True, SLOW),
        ("c", "I would rather walk.", False, BRISK | {"pitch": 333.125}),
    )
    await world.context.patch("/v1/segments/a", json={"text": "The ferry leaves at ten."})
    await world.store({"id": "b", "text": "Ring the plumber."})
    expected = {
        "The ferry leaves at ten.": BRISK,
        "Ring the plumber.": SLOW,
        "I would rather walk.": None,
    }
    assert await prosodies(world) == expected

    await world.context.patch("/v1/segments/b", json={"speaker": "Mira"})
    await world.stop("worker", "context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.start("context", "worker")
    assert await prosodies(world) == expected | {"Ring the plumber.": None}

    await world.context.delete("/v1/segments/a")
    await world.settle()
    log = "".join(file.read_text() for file in (world.home / "log").glob("*.jsonl"))
    assert "213.25" not in log and "333.125" not in log


async def test_it_joins_and_outlives_another_routes_words(world):
    await world.start("context", "worker")
    await hear(world, "omi-transcript", ("t1", FERRY, True, None), ("t2", PLUMBER, True, None))
    await hear(
        world,
        "omi-audio",
        ("a1", FERRY.replace("ferry", "fairy"), True, BRISK),
        ("a2", PLUMBER, True, SLOW),
    )
    assert await prosodies(world) == {FERRY: BRISK, PLUMBER: SLOW}

    better = FERRY.replace("nine", "five")
    finished = ("t1", better, True, None), ("t2", PLUMBER, False, None)
    await hear(world, "omi-conversation", *finished, finished="omi-c1")
    # Omi cannot take back a credit that Annie gave by voice.
    assert await prosodies(world) == {better: BRISK, PLUMBER: SLOW}
