import asyncio
import json

import httpx2
import openai
import pytest

from annie.kernel.models.protocol import failure
from tests.support.model_server import ModelServer, Reply, says
from tests.support.tools import Probe
from tests.support.world import eventually


@pytest.fixture
async def cloud(world):
    server = ModelServer()
    server.otherwise = says("From the cloud.")
    world.configure(anthropic_api_key="key", anthropic_base_url=await world.serve(server.app))
    world.configure(cloud_model="stand-in")
    return server


async def backend_of(world, message, **fields):
    return (await world.chat(message, **fields))["backend"]


async def complete(world, **request):
    return await world.kernel.post("/v1/completions", json={"prompt": "Name a fruit.", **request})


@pytest.mark.parametrize("auto", [True, False])
async def test_routing_is_by_rule_and_only_recorded_unless_switched_on(world, model, cloud, auto):
    world.configure(nano_model="tiny", auto_route=auto, allow_cloud=True)
    await world.start("context", "kernel")
    asked = [
        ("Write a limerick", {}),
        ("Thanks", {}),
        ("Compare two boilers", {}),
        ("Commit the changes in my repo", {}),
        ("Claude, write a limerick", {}),
        ("Claude, compare two boilers", {"channel": "voice"}),
    ]

    used = [await backend_of(world, message, **fields) for message, fields in asked]

    ruled = ["local", "nano", "cloud", "cloud", "cloud", "local"]
    assert used == (ruled if auto else ["local"] * 4 + ["cloud", "local"])
    preferred = [
        event["data"]["preferred"] for event in await world.decisions("backend_classified", 6)
    ]
    assert preferred == ["local", "nano", "cloud", "claude_code", "cloud", "local"]


@pytest.mark.parametrize("allowed", [True, False])
async def test_three_failures_fail_over_if_allowed_and_recovery_fails_back(
    world, model, cloud, allowed
):
    world.configure(allow_cloud=allowed)
    await world.start("context", "kernel")

    async def after_checks(count):
        for _ in range(count):
            checks = model.health_checks
            world.clock.advance(seconds=10)
            await eventually(lambda: model.health_checks > checks)  # noqa: B023

    model.is_down = True
    await after_checks(3)
    await world.decisions("backend_health")
    assert [backend["healthy"] for backend in await world.listed("backends")] == [False, True]
    assert await backend_of(world, "Hello") == ("cloud" if allowed else None)

    model.is_down = False
    await after_checks(1)
    changes = await world.decisions("backend_health", 2)
    assert [event["decision"] for event in changes] == ["failed_over", "failed_back"]
    assert (await backend_of(world, "Hello"), len(cloud.requests)) == ("local", int(allowed))


async def test_a_task_outlasts_a_brief_fault_of_the_model(world, model):
    await world.start("context", "kernel")
    model.script = [Reply(status=500), Reply(status=503), says("Done.")]

    assert ((await world.run("Write it"))["result"], world.clock.slept) == ("Done.", [2, 4])


async def test_tokens_and_cost_are_counted_by_day_under_a_budget(world, cloud):
    world.configure(cloud_input_price=1000, cloud_output_price=2000, daily_budget=0.05)
    await world.start("context", "kernel")

    assert [await backend_of(world, "Hello") for _ in range(3)] == ["cloud", "cloud", None]
    assert (await complete(world)).status_code == 429
    world.clock.advance(hours=15)
    assert await backend_of(world, "Hello") == "cloud"

    days = (await world.kernel.get("/v1/usage")).json()["days"]
    assert [(d["day"], d["input_tokens"], d["output_tokens"], d["cost"]) for d in days] == [
        ("2026-03-03", 20, 5, 0.03),
        ("2026-03-02", 40, 10, 0.06),
    ]


async def test_a_server_without_tools_gets_a_schema_instead(world, model):
    probe = Probe(world)
    model.has_tools = False
    await world.start("context", "kernel")
    model.script = [
        says(json.dumps({"name": "probe", "arguments": {"what": "tea"}})),
        says(json.dumps({"name": "answer", "arguments": {"text": "Made."}})),
    ]

    assert ((await world.run("Run the probe"))["result"], probe.calls) == ("Made.", ["tea"])
    choices = model.requests[-1]["response_format"]["json_schema"]["schema"]["anyOf"]
    assert [choice["properties"]["name"]["enum"] for choice in choices] == [["probe"], ["answer"]]
    assert "Did tea." in model.last_message()


async def test_completions_are_plain_or_checked_against_their_schema(world, model, protocol):
    await world.start("kernel")
    schema = {"type": "object", "properties": {"fruit": {"type": "string"}}, "required": ["fruit"]}
    model.script = [says("<think>hm</think>Pear."), says('{"fruit": 3}'), says('{"fruit": "pear"}')]

    assert (await complete(world)).json()["text"] == "Pear."
    assert (await complete(world, schema=schema)).json()["data"] == {"fruit": "pear"}
    assert "did not fit" in (await complete(world, schema=schema)).json()["detail"]
    assert (await complete(world, schema={"type": "fruit"})).status_code == 422


async def test_completions_wait_by_priority_and_give_way_to_a_chat(world, model):
    await world.start("context", "kernel")
    model.script = [Reply(blocks=True)]
    first = asyncio.create_task(complete(world, prompt="first", priority="low"))
    await eventually(lambda: model.requests)

    await world.chat("hi")

    assert (await first).json()["text"] == "Hello from the stand-in."
    assert [request["messages"][-1]["content"] for request in model.requests] == [
        "first",
        "hi",
        "first",
    ]


async def test_a_completion_with_no_model_says_how_to_add_one(world):
    await world.start("kernel")

    response = await complete(world)

    assert (response.status_code, "annie setup" in response.json()["detail"]) == (409, True)


@pytest.mark.parametrize(
    ("cause", "kind"), [(httpx2.ConnectTimeout, "unreachable"), (httpx2.ReadTimeout, "timeout")]
)
def test_only_a_model_that_was_reached_can_be_slow(cause, kind):
    error = openai.APITimeoutError(httpx2.Request("POST", "http://model.invalid"))
    error.__cause__ = cause("")

    assert failure(error).cause == kind
