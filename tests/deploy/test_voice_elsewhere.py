import asyncio

import pytest

from annie.cli.processes.elsewhere import check_links, link_checks
from annie.cli.processes.names import local_services, private_servers
from annie.cli.status import show_status
from annie.core.addresses import local_url
from annie.core.errors import AnnieError
from tests.support.calling import Caller, Scripted, dial
from tests.support.omi import heard, post, said
from tests.support.world import eventually


async def test_voice_hears_talks_pauses_and_forgets_from_another_home(
    world, outpost, monkeypatch, secret, traces, capsys
):
    scripted = Scripted(world, monkeypatch)
    ear = outpost("voice")
    world.configure(voice_url=local_url(ear.settings, "voice"), services="none")
    await ear.start("voice")
    await post(ear, said(f"The spare key is under the {secret} pot."))  # Before the rest is up.
    await world.start("context", "kernel", "worker")
    [segment] = await heard(world)

    async with dial(world) as line:
        asked = await Caller(line, scripted).ask("Where is the spare key?")
    assert [cited["id"] for cited in asked["reply"]["citations"]] == [segment["id"]]

    assert not await asyncio.to_thread(show_status, world.settings, as_json=False)
    shown = capsys.readouterr().out
    rows = {row[0]: row[1:3] for row in map(str.split, shown.splitlines()) if row}
    assert (rows["voice"], rows["telegram"][0]) == (["healthy", "elsewhere"], "unhealthy")
    assert "last arrived" in shown

    def spooled():
        return secret.encode() in (ear.home / "spool" / "voice.sqlite").read_bytes()

    # A forgetting waits for a machine that is off.
    assert spooled()
    await ear.stop("voice")
    await world.context.delete(f"/v1/segments/{segment['id']}")
    await eventually(lambda: world.events(creature="cuttlefish"))
    await world.kernel.put("/v1/listening", json={"level": "paused"})
    assert await world.pending()
    await ear.start("voice")
    world.clock.advance(minutes=10)
    await post(ear, said("Said during the pause."))
    assert "Said during the pause." not in [one["text"] for one in await heard(world)]
    assert (spooled(), traces(secret)) == (False, [])
    assert not (world.home / "spool").exists()
    assert not (ear.home / "log").exists()


async def test_an_outpost_starts_only_if_it_can_reach_the_rest(world, outpost, capsys):
    await world.start("context")
    ear = outpost("voice")

    async def refusal(starting="voice", **settings):
        ear.configure(**settings)
        with pytest.raises(AnnieError) as refused:
            await asyncio.to_thread(check_links, ear.settings, [starting])
        return str(refused.value)

    await asyncio.to_thread(check_links, ear.settings, ["voice"])
    warned = capsys.readouterr().out
    assert "kernel service does not answer" in warned
    assert "context service" not in warned
    assert "appendfsync always" in warned  # The tests' Redis does not sync.
    checks = dict(link_checks(ear.settings))
    assert list(checks) == ["postgres", "redis", "context", "kernel"]
    assert await asyncio.to_thread(checks["postgres"]) == "your own, version 18"

    assert "the same ANNIE_TOKEN" in await refusal(token="another-token-altogether")
    await world.sql(
        "CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0 STRATEGY file_copy",
    )
    ours = world.settings.database_url
    try:
        assert "LATIN1" in await refusal(database_url=ours.replace("/postgres?", "/latin?"))
    finally:
        await world.sql("DROP DATABASE latin")
    assert "does not exist" in await refusal()
    assert "ANNIE_DATABASE_URL" in await refusal("worker", database_url=None, moltbook=True)
    assert "password" in await refusal(
        redis_url=world.settings.redis_url.replace("//", "//nobody:wrong@")
    )
    assert "ANNIE_REDIS_URL" in await refusal(redis_url=None)
    assert (local_services(ear.settings), private_servers(ear.settings)) == (["voice"], [])
