"""What goes in appears in no audit event, log line or metric."""

import logging

import pytest
import structlog
from prometheus_client import Info

from annie.core.audit import open_auditor
from annie.core.creatures import Creature
from annie.core.logs import configure_logging
from annie.core.metrics import REGISTRY
from annie.core.streams import open_redis
from tests.certification.contracts import Outcome
from tests.certification.inputs import Inputs
from tests.certification.leaks import MARKER, failures, leaks, records
from tests.certification.samples import aimed, requests
from tests.support import mcp_server
from tests.support.calling import Scripted
from tests.support.sound import pcm
from tests.support.world import eventually


@pytest.fixture
def logged(world, monkeypatch):
    """As a service's process logs."""
    monkeypatch.setattr(logging.root, "handlers", [])
    before = structlog.get_config()
    configure_logging(world.settings.home, "all")
    yield
    logging.root.handlers[0].close()
    logging.captureWarnings(False)
    structlog.configure(**before)


async def test_a_phrase_through_every_input_is_in_no_record_and_a_planted_one_is_found(
    world, servers, mail, calendar, logged, monkeypatch, tmp_path, capfd
):
    async def look(text):
        """Once an event with that text is stored, so is each before it."""
        async with open_redis(world.settings) as redis, open_auditor(redis, world.clock) as audit:
            audit.emit(Creature.MANTA, text, "told", "It is the last.")
        stored = "SELECT FROM context.events WHERE event->>'event_type' = $1"
        await eventually(lambda: world.sql(stored, text))
        found = await records(world, world.home / "logs", servers.home / "logs")
        return found | {"output": "".join(capfd.readouterr()).splitlines()}

    Scripted(world, monkeypatch).words = f"Where is the {MARKER}?"
    outcome = Outcome()
    async with mcp_server.over_http(tmp_path / "calls", MARKER.split()[-1]) as pantry:
        inputs = Inputs(world, MARKER, pcm("question"), mail, calendar, pantry)
        await inputs.start()
        await inputs.send_all()
        for request in requests(MARKER):
            for one in (request.everywhere(MARKER), await aimed(request, world)):
                outcome.count(str(one), *await one.send(world), one.parts)

    found = await look("harmless")
    assert leaks(found) == []
    assert outcome.faults == {}
    # The fence lets no picture be drawn.
    assert [one for one in failures(found) if one.get("tool") != "render_svg"] == []

    print(MARKER)
    structlog.get_logger().info("careless", text=MARKER)
    careless = Info("careless", MARKER, registry=REGISTRY)
    try:
        places = {place.rpartition("/")[2] for place, _ in leaks(await look(MARKER.upper()))}
    finally:
        REGISTRY.unregister(careless)
    assert places >= {"audit", "stream", "all.log", "output", "kernel metrics"}
