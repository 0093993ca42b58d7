import asyncio
from collections import defaultdict
from contextlib import suppress

from annie.core.audit import open_auditor
from annie.core.creatures import Creature
from annie.core.streams import open_redis
from tests.support.world import eventually


def test_the_registry_is_whole():
    ids = {creature.id for creature in Creature}

    assert len(ids) == 48
    assert {to for creature in Creature for to in creature.card.hands_to} <= ids


async def test_work_ends_once_however_it_is_left(world):
    await world.start("context")
    async with open_redis(world.settings) as redis, open_auditor(redis, world.clock) as audit:
        for trouble in (KeyError("private words"), asyncio.CancelledError()):
            with suppress(type(trouble)), audit.working(Creature.OWL):
                raise trouble
        with audit.working(Creature.OWL) as work:
            work.finish("counted", "counted", "There were {count}.", count=3)
        audit.glance(Creature.OWL)
        audit.glance(Creature.OWL).finish("last", "found", "Found.")

    await world.decisions("last")
    events = await world.events(after="0-0", creature="owl")
    assert [(event["phase"], event["decision"]) for event in events[1::2]] == [
        ("error", "failed"),
        ("complete", "stopped"),
        ("complete", "counted"),
        ("complete", "found"),
    ]
    assert [(e["phase"], e["work"]) for e in events[::2]] == [
        ("start", end["work"]) for end in events[1::2]
    ]
    assert "private" not in str(events)


async def test_hearing_and_answering_start_and_complete_each_creature_on_the_way(world):
    await world.start("context", "kernel", "voice", "worker")
    said = {"text": "I will send Ines the photos tomorrow.", "is_user": True, "start": 0, "end": 2}
    await world.omi("transcript", json={"segments": [said]})
    world.clock.advance(seconds=30)
    await eventually(world.promises)
    await world.run("What did I say about the photos?")
    heard = {"owl", "starfish", "armadillo", "scribe", "spider", "librarian", "elephant", "kraken"}

    async def all_have_worked():
        phases = defaultdict(list)
        for event in await world.events(after="0-0"):
            phases[event["creature"], event["work"]].append(event["phase"])
        worked = {name for (name, _), seen in phases.items() if seen == ["start", "complete"]}
        return worked >= heard | {"clockwork", "golem", "oracle", "mnemosyne"}

    await eventually(all_have_worked)
