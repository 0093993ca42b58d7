import gzip
import json

from tests.support.world import eventually


async def test_events_are_live_for_thirty_days_and_archived_until_a_year_old(world):
    await world.start("context")
    await world.store("Something to audit.")
    (event,) = await world.decisions("segments_stored")
    archive = world.home / "audit/2026-03-02.jsonl.gz"

    world.clock.advance(days=31)
    await world.restart("context")

    async def is_archived():
        return archive.exists() and not await world.events(creature="scribe")

    await eventually(is_archived)
    assert event["id"] in [
        json.loads(line)["id"] for line in gzip.decompress(archive.read_bytes()).splitlines()
    ]

    world.clock.advance(days=335)
    await world.restart("context")
    await eventually(lambda: not archive.exists())
