import asyncio
import json
import os
import re
from datetime import timedelta

import pytest
import typer
from fastapi import FastAPI, Request
from fastapi.responses import Response

from annie.cli.credentials.ages import note_credentials, old_credentials
from annie.cli.credentials.rotation import Secret, replace_secret
from annie.cli.doctor.command import Part
from annie.cli.doctor.parts import checks_of
from annie.cli.doctor.report import run_checks
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.home import open_home, save_settings
from tests.support.model_server import calls, says
from tests.support.world import ManualClock, free_ports


@pytest.fixture
def doctor(capsys):
    async def run(settings, *parts):
        """Each line by its name, with the verdict first."""
        capsys.readouterr()
        try:
            await asyncio.to_thread(run_checks, checks_of(settings, [Part(p) for p in parts]))
            has_failed = False
        except typer.Exit:
            has_failed = True
        lines = re.findall(r"(?m)^(ok|note|FAILED) +(.*?): (.*)", capsys.readouterr().out)
        assert has_failed == any(verdict == "FAILED" for verdict, *_ in lines)
        return {name: f"{verdict} {text}" for verdict, name, text in lines}

    return run


async def test_each_part_is_tried_for_real(world, doctor):
    (world.home / "mcp.json").write_text('{"mcpServers": {"gone": {}}}')
    await world.start("context", "kernel", "voice")

    found = await doctor(world.settings, "search", "speech", "sandbox", "browser", "mcp", "upkeep")

    assert {name: line.split()[0] for name, line in found.items()} == {
        **dict.fromkeys(("search", "speaking", "hearing", "sandbox", "browser"), "ok"),
        "mcp": "FAILED",
        "upkeep": "note",
    }
    assert await world.texts() == []

    await world.stop("voice", "kernel")
    world.configure(
        chromium="/no/chromium", neo4j_url=f"bolt://a:hush@127.0.0.1:{free_ports(1)[0]}"
    )
    found = await doctor(world.settings, "mcp", "speech", "browser", "neo4j", "tunnel")

    assert re.match("FAILED .*annie up", found["mcp"])
    assert re.match("FAILED .*annie up", found["speaking"])
    assert re.match("FAILED .*ANNIE_CHROMIUM", found["browser"])
    assert re.match("FAILED (?!.*hush).*ANNIE_NEO4J_URL", found["neo4j"])
    assert found["tunnel"] == "ok not set up"


async def test_a_model_must_call_a_tool_and_use_its_result(world, model, doctor):
    def repeat():
        return says(re.search(r"code is \d+", model.prompt())[0])

    hello, call = says("Hello."), calls("look_up_code", door="garage")
    written = says('{"name": "look_up_code", "arguments": {"door": "garage"}}')
    for script, expected in [
        ([call, repeat], "ok it called one"),
        ([written, repeat], "ok it called one"),
        ([call, hello], "FAILED .*does not use the result"),
        ([calls("look_up_code", gate=1)], "FAILED .*wrong arguments"),
        ([hello, written], "FAILED .*ANNIE_LLM_TOOLS=schema"),
        ([hello, hello], "FAILED .*stronger model"),
    ]:
        model.script = [hello, *script, repeat]
        found = await doctor(world.settings, "models")
        assert re.match(expected, found["local model's tools"])
        assert found["local model's window"].startswith("ok")

    model.window = 1000
    assert "window is smaller" in (await doctor(world.settings, "models"))["local model's window"]
    model.is_down = True
    found = await doctor(world.settings, "models")
    assert [line.split()[0] for line in found.values()] == ["FAILED", "note", "note"]


def cutting_server(window, *, counts, states):
    """Keeps the end of a long prompt, and answers as if all were well."""
    app = FastAPI()

    @app.post("/v1/chat/completions")
    async def chat(request: Request):
        words = (await request.json())["messages"][-1]["content"].split()[-window:]
        chunk = {"choices": [{"delta": {"content": " ".join(words[:4])}}]}
        chunk["usage"] = {"prompt_tokens": len(words) * counts}
        return Response(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n")

    if states:
        app.get("/api/ps")(lambda: {"models": [{"name": "m:latest", "context_length": window}]})
    return app


async def test_a_window_that_is_silently_too_small_is_found(world, doctor):
    for window, counts, states, expected in [
        (2048, True, True, "FAILED Ollama gives it 2,048 .*OLLAMA_CONTEXT_LENGTH=4096"),
        (2048, True, False, "FAILED .*read only 2,048.*ANNIE_LLM_WINDOW=2048"),
        (2048, False, False, "FAILED .*lost the beginning"),
        (4096, True, True, "ok"),
        (4096, True, False, "ok"),
    ]:
        url = await world.serve(cutting_server(window, counts=counts, states=states))
        world.configure(llm_url=f"{url}/v1", llm_model="m")
        assert re.match(expected, (await doctor(world.settings, "models"))["local model's window"])


async def test_only_what_others_can_reach_counts_as_open(tmp_path, doctor):
    settings = open_home(tmp_path / "home")
    (note := settings.home / "IDENTITY.md").write_text("Her.")
    for home, env, other, expected in [
        (0o700, 0o644, 0o644, "ok"),
        (0o755, 0o600, 0o600, "ok"),
        (0o755, 0o600, 0o644, "note .*IDENTITY.md"),
        (0o750, 0o640, 0o600, "FAILED .*annie.env.*chmod 700"),
        (0o777, 0o600, 0o600, "FAILED .*chmod 700"),
    ]:
        settings.home.chmod(home)
        (settings.home / "annie.env").chmod(env)
        note.chmod(other)
        assert re.match(expected, (await doctor(settings, "permissions"))["permissions"])


def test_a_credential_ages_until_it_changes(tmp_path):
    home, clock = open_home(tmp_path).home, ManualClock(SystemClock().now())
    save_settings(home, {"redis_url": "redis://:invented-password@127.0.0.1:1"})
    written = (clock.now() - timedelta(days=300)).timestamp()
    os.utime(home / "annie.env", (written, written))  # As a home with no record has it.
    note_credentials(open_home(home), clock)
    assert old_credentials(open_home(home), clock) == []

    save_settings(home, {"owner": "Noor", "omi_secret": "new"})
    clock.advance(days=70)

    token, redis = old_credentials(open_home(home), clock)
    assert token == "ANNIE_TOKEN is at least 370 days old. Run `annie rotate token`."
    assert redis.startswith("ANNIE_REDIS_URL is at least 370 days old.")
    assert "invented" not in (home / "credential-ages.json").read_text()


async def test_a_rotated_secret_stops_working_and_signs_browsers_out(world, monkeypatch):
    await world.start("context", "kernel", "voice")
    old = world.settings
    signed_in = await world.kernel.post("/v1/sign-in", json={"code": old.token.get_secret_value()})
    assert signed_in.cookies
    del world.kernel.headers["Authorization"]
    assert (await world.kernel.get("/v1/tasks")).status_code == 200

    for secret in Secret:
        await asyncio.to_thread(replace_secret, world.settings, secret)
    await world.restart("context", "kernel", "voice")

    assert (await world.kernel.get("/v1/tasks")).status_code == 401
    assert (await world.context.get("/v1/segments")).status_code == 401
    checked = await world.voice.get(f"/omi/{old.omi_secret.get_secret_value()}/check")
    assert checked.is_client_error
    assert (await world.omi("transcript", json=[])).is_success
    world.context.headers["Authorization"] = f"Bearer {world.settings.token.get_secret_value()}"
    events = await world.decisions("secret_rotated", 2)
    assert [event["data"] for event in events] == [{"secret": "token"}, {"secret": "omi"}]

    monkeypatch.setenv("ANNIE_TOKEN", "given")
    with pytest.raises(AnnieError, match="set in the environment"):
        replace_secret(world.settings, Secret.TOKEN)
