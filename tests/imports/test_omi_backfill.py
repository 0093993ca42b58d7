"""Every conversation here is invented."""

from datetime import UTC, datetime, timedelta

import pytest

from annie.core.clients import ContextClient, VoiceClient
from annie.core.wire.imports import ImportOptions
from annie.importers.reading import Hints
from annie.kernel.imports.destination import Memory
from annie.kernel.imports.importer import Importer
from annie.kernel.imports.omi_api import backfill
from tests.support.omi import heard, post, said
from tests.support.omi_server import OmiServer

FEBRUARY = datetime(2026, 2, 1, tzinfo=UTC)


def conversation(id, text, started_at):
    turn = {"id": "s1", "text": text, "speaker_id": 0, "start": 0, "end": 1}
    return {"id": id, "started_at": started_at.isoformat(), "transcript_segments": [turn]}


def hourly(count):
    return [
        conversation(f"c{n}", f"This is talk {n}.", FEBRUARY + timedelta(hours=n))
        for n in range(count)
    ]


@pytest.fixture
async def omi(world):
    server = OmiServer(world.clock)
    world.configure(omi_api_url=await world.serve(server.app), omi_api_key=server.key)
    await world.start("context")
    return server


async def fill(world, since=None):
    async def sleep(seconds):
        world.clock.advance(seconds=seconds)

    settings = world.settings
    hints = Hints(settings.owner, settings.zone, world.clock.now(), ImportOptions())
    async with ContextClient(settings) as context, VoiceClient(settings) as voice:
        importer = Importer(Memory(context, voice, hints.options), hints)
        await backfill(importer, settings, hints, since, sleep)
    return importer.report().files[0]


async def test_only_what_the_webhooks_missed_is_added_at_the_time_it_was_said(world, omi):
    await world.start("voice", "worker")
    now = world.clock.now()
    omi.conversations = [
        conversation("c1", "The gate code changed.", now - timedelta(hours=5)),
        conversation("c2", "Remind me in ten minutes.", now - timedelta(hours=3)),
        conversation("c3", "The ferry leaves at nine.", now),
    ]
    await world.omi("conversation", json=omi.conversations[0])
    await post(world, said("The ferry leaves at nine."))
    await heard(world)

    assert [(await fill(world)).stored for _ in range(2)] == [1, 0]
    await world.omi("conversation", json=omi.conversations[1])

    gate, missed, ferry = await heard(world)
    assert (gate["source"], ferry["source"]) == ("omi-conversation", "omi-transcript")
    assert (missed["said_at"], missed["source"], missed["origin"], missed["is_owner"]) == (
        "2026-03-02T06:00:00+05:30",
        "import:omi:Developer API",
        "outside",
        False,
    )


async def test_live_speech_that_comes_after_its_import_is_not_stored_again(world, omi):
    await world.start("voice", "worker")
    omi.conversations = [conversation("c1", "The ferry leaves at nine.", world.clock.now())]
    await fill(world)

    await post(world, said("The ferry leaves at nine."))

    assert len(await heard(world)) == 1


async def test_every_page_is_read_within_the_limit_on_requests(world, omi):
    omi.conversations, omi.longest_page = hourly(103), 1

    assert ((await fill(world)).stored, omi.refusals) == (103, 0)


async def test_it_waits_out_a_tighter_limit_and_a_failure(world, omi):
    omi.conversations, omi.calls_a_minute, omi.failures = hourly(25), 2, [(502, None)]

    report = await fill(world, since=FEBRUARY + timedelta(hours=4))

    assert (report.stored, report.errors, omi.refusals) == (21, [], 1)


async def test_when_the_days_requests_run_out_the_next_run_finishes(world, omi):
    omi.conversations, omi.failures = hourly(15), [None, (429, {"Retry-After": "40000"})]

    stopped, finished = await fill(world), await fill(world)

    assert (stopped.stored, finished.stored, finished.errors) == (10, 5, [])
    assert "again later" in stopped.errors[0]


@pytest.mark.parametrize("key", [None, "omi_dev_wrong"])
async def test_a_missing_or_wrong_key_is_named(world, omi, key):
    world.configure(omi_api_key=key)

    assert "ANNIE_OMI_API_KEY" in (await fill(world)).errors[0]
