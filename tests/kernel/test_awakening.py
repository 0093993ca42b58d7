"""All speech here is invented."""

from datetime import timedelta

import numpy as np
import pytest

from annie.core.wire.journal import OPENING
from annie.kernel.models.backends import configured_backends
from annie.kernel.models.protocol import Message, Prompt
from tests.support.calling import Caller, Scripted, calling, dial
from tests.support.model_server import ModelServer, Reply, says
from tests.support.omi import heard, post, said
from tests.support.sse import read_events
from tests.support.world import eventually

JOB = ["I got the job in Leeds!", "Oh Mira, I am so proud of you."]
ROOF = ["The roof is leaking again.", "It will cost £450 to mend."]
PROUD = "I notice how proud Noor was of Mira."
LEAK = "I wonder whether the roof has been mended."
COST = "Mending it will cost £450, Mira said."


async def journalled(world, *talks):
    """Yesterday's pages, each from its lines and its footnote."""
    began = world.clock.now() - timedelta(days=1)
    for hour, (lines, _) in enumerate(talks):
        await world.store(
            *(
                {"id": f"{hour}-{place}", "text": text, "conversation": f"talk{hour}"}
                | {"said_at": (began + timedelta(hours=4 * hour, seconds=place)).isoformat()}
                | ({"is_owner": True} if "Oh " in text else {"speaker": "Mira"})
                for place, text in enumerate(lines)
            )
        )
    day = began.date().isoformat()
    choices = [{"day": day, "reasons": [], "conversation": f"talk{n}"} for n in range(len(talks))]
    evening = {"now": world.clock.now().isoformat(), "first_day": day, "open_day": None}
    body = evening | {"has_model": True, "choices": choices}
    (await world.context.post("/v1/journal-desk/evenings", json=body)).raise_for_status()
    for _, insight in talks:
        owed = (await world.context.get("/v1/journal-desk/owed")).json()["owed"]
        done = owed["reading"] | {"notes": [{"insight": insight, "weight": 1}], "is_done": True}
        path = f"/v1/journal-desk/owed/{owed['page']['id']}"
        (await world.context.put(path, json=done)).raise_for_status()


async def wake(world, run="run"):
    call = {"run": run, "now": world.clock.now().isoformat()}
    return (await world.kernel.post("/v1/awakening", json=call)).raise_for_status().json()


async def state(world, presence=None, having=None):
    async def reached():
        now = (await world.kernel.get("/v1/awakening")).json()
        now["texts"] = [musing["text"] for musing in now["musings"]]
        return presence in (None, now["presence"]) and having in (None, *now["texts"]) and now

    return await eventually(reached)


def thinks(*sentences, stalls=False):
    return Reply((*(f"{sentence} " for sentence in sentences), "And"), stalls=stalls)


@pytest.fixture
def inner(world, model):
    world.configure(inner_life=True, journal_time="off", review_time="off", daily_thoughts=0)
    world.configure(spontaneous=False)
    model.reasoning_field = None


async def test_she_wakes_aloud_and_starts_the_day_from_her_footnotes(
    world, model, inner, monkeypatch, traces
):
    scripted = Scripted(world, monkeypatch)
    world.clock.advance(hours=-3)
    await world.start("context", "kernel", "voice")
    await journalled(world, (JOB, "Mira's news made Noor proud."), (ROOF, "The roof is a worry."))
    await world.start("worker")  # Sooner, it would write footnotes of its own.
    assert (await state(world))["presence"] == "asleep"
    assert (await world.kernel.get("/v1/awakening/text")).status_code == 409
    model.otherwise = says("Good morning.")
    model.script = [thinks("I dreamt of Mira all night.", PROUD), thinks(COST, LEAK, stalls=True)]

    await world.routine("awakening")  # The worker is free again while she is still thinking.
    waking = await state(world, "waking", LEAK)
    heading = "The conversation with Mira yesterday morning."
    assert waking["texts"] == [heading, PROUD, heading, COST, LEAK]
    assert [bool(musing["speech"]) for musing in waking["musings"]] == [1, 1, 1, 0, 1]
    asked = model.requests[0]["messages"][-1]["content"]
    assert asked.index(JOB[0]) < asked.index(JOB[1]) < asked.index(OPENING)

    async with dial(world) as line:
        caller = Caller(line, scripted)
        while LEAK not in scripted.said:
            await caller.receive()
    assert scripted.said[1:] == [heading, PROUD, heading, LEAK]

    async with world.kernel.stream("GET", "/v1/awakening/stream") as response:
        events = read_events(response)
        assert (await anext(events))["data"]["presence"] == "waking"
        assert [(await anext(events))["data"] for _ in range(5)] == waking["musings"]
        model.release()
        while (await anext(events))["data"]["presence"] != "awake":
            pass
    assert (await world.kernel.get("/v1/awakening/text")).text.split("\n")[:3] == [
        heading,
        PROUD,
        "",
    ]
    sound = (await world.kernel.get("/v1/awakening/speech")).content
    assert sound[:4] == b"RIFF"
    assert np.frombuffer(sound[44:], np.int16).std() / 2**15 == pytest.approx(0.03, abs=0.005)
    assert (await world.kernel.get(waking["musings"][1]["speech"])).is_success
    assert COST not in scripted.said
    assert traces("how proud Noor") == []

    world.clock.advance(minutes=1)
    await post(world, said(PROUD, 0), said("Pass the jam, would you?", 5))
    assert [one["text"] for one in await heard(world)][4:] == ["Pass the jam, would you?"]
    assert await wake(world, "another") == await wake(world, "a third")
    assert len(model.requests) == 2

    for message in ("What did Mira say about the roof?", "Write me a limerick"):
        await world.chat(message)
        assert "never evidence" not in model.prompt()
    await world.chat("Good morning", origin="family")
    assert "proud" not in model.prompt()
    async with calling(world, scripted) as call:
        await call.ask("Good morning")
        assert "made Noor proud" in call.aloud()
        assert "silent" in await call.ask("Okay, thanks.")
    model.script = [says("How is Mira? ", "She is moving to York. ", "Lovely.")]
    asking = {"message": "Did you have a good read?", "stream": True}
    streamed = (await world.kernel.post("/v1/chat", json=asking)).text
    assert ("How is Mira?" in streamed, "York" in streamed) == (True, False)
    assert "never evidence" in model.last_message()
    assert "made Noor proud" in model.last_message()
    [turn] = await world.sql("SELECT private, untrusted FROM kernel.turns ORDER BY -seq LIMIT 1")
    assert all(turn.values())
    world.clock.advance(minutes=11)
    await world.chat("Hello")
    assert "never evidence" not in model.prompt()
    # What the pendant heard of her passed through the spool, which erases it a little later.
    assert [file for file in traces("how proud Noor") if "/spool/" not in file] == []

    await world.stop("worker")
    world.clock.advance(hours=18)
    assert (await state(world, "asleep"))["musings"] == []


async def test_a_chat_a_forgetting_and_a_restart_each_stop_her_and_she_goes_on(
    world, model, inner, secret, traces
):
    await world.start("context", "kernel")
    await journalled(world, ([*JOB, f"My boss is called {secret}."], "Good news."), (ROOF, "Oh."))
    boss = f"I wonder what {secret} is like as a boss."
    model.script = [
        thinks(boss, stalls=True),
        says(f"Hi, {secret}."),
        thinks(boss, PROUD, stalls=True),
    ]
    await wake(world)
    await state(world, "waking", boss)

    greeted = await world.chat("Did you have a good read?")
    assert (await state(world, "waking", PROUD))["texts"].count(boss) == 1

    model.script = [thinks(PROUD), thinks(LEAK, stalls=True), thinks(LEAK)]
    async with world.kernel.stream("GET", "/v1/awakening/stream") as response:
        await world.context.delete("/v1/segments/0-2")
        gone = await anext(e["data"] async for e in read_events(response) if "ids" in e["data"])
    assert gone["cause"] == "forgotten"
    assert secret not in str(await state(world, "waking", LEAK))
    assert secret not in str(model.requests[-2:])
    await eventually(lambda: world.sql("SELECT FROM kernel.tasks WHERE message = '(forgotten)'"))
    assert secret not in str(await world.task(greeted["task_id"]))

    await world.restart("kernel")
    awake = await state(world, "awake")
    assert (awake["ending"], awake["pages_read"], awake["texts"][1:]) == ("finished", 2, [LEAK])
    assert not model.script

    await world.context.delete(f"/v1/journal/{awake['musings'][0]['page']}")
    assert (await state(world))["musings"] == []
    await eventually(lambda: not traces(secret))


async def test_a_long_page_is_read_in_parts_and_time_or_the_owner_ends_it(world, model, inner):
    world.configure(llm_window=1024)
    await world.start("context", "kernel")
    lines = [f"The roof was leaking in room {number} as well." for number in range(90)]
    await journalled(world, (lines, "The roof is a worry."), (JOB, "Mira has a new job."))
    model.otherwise = lambda: thinks(LEAK, stalls="Leeds" in model.prompt())
    await wake(world)
    await eventually(lambda: model.requests and "Leeds" in model.prompt())
    parts = [request["messages"][-1]["content"] for request in model.requests[:-1]]
    assert [OPENING in part for part in parts] == [False] * (len(parts) - 1) + [True]
    assert len(parts) > 1
    assert all("".join(parts).count(line) == 1 for line in lines)

    world.clock.advance(minutes=10)
    late = await state(world, "awake")
    assert (late["ending"], late["texts"][-1]) == ("out_of_time", "Mira has a new job.")

    await world.restart("kernel")
    assert (await wake(world))["presence"] == "awake"  # The same run, claimed again.
    assert (await wake(world, "by hand"))["presence"] == "waking"
    await state(world, "waking", LEAK)
    assert (await world.chat("Skip the awakening"))["reply"] == "Skipped. I'm awake."
    skipped = await state(world)
    assert (skipped["presence"], skipped["ending"], skipped["musings"]) == ("awake", "skipped", [])
    assert (await world.kernel.post("/v1/awakening/skip")).status_code == 409


async def test_with_no_model_no_pages_or_no_inner_life_she_says_only_what_is_so(world):
    world.configure(inner_life=True)
    await world.start("context", "kernel")
    await wake(world)
    assert (await state(world, "awake"))["ending"] == "no_pages"

    await journalled(world, (JOB, "Mira has a new job."))
    await wake(world, "again")
    awake = await state(world, "awake", "Mira has a new job.")
    assert (awake["ending"], awake["musings"][1]["kind"]) == ("no_model", "footnote")
    assert (await world.chat("Good morning, Annie 😊"))["reply"] == (
        "Good morning. My journal has kept the conversation with Mira yesterday morning. "
        "One reflection of my own from it: “Mira has a new job.”"
    )
    assert "journal" not in (await world.chat("Hello"))["reply"]

    world.clock.advance(hours=21)
    assert (await world.kernel.post("/v1/awakening/skip")).json()["presence"] == "awake"
    world.clock.advance(hours=1)
    skipped = await wake(world, "next morning")
    assert (skipped["ending"], skipped["pages"]) == ("skipped", 0)

    world.configure(inner_life=False)
    world.clock.advance(hours=20)
    await world.restart("kernel")
    assert await wake(world, "off") == {**await wake(world), "presence": "awake", "day": None}
    assert (await world.kernel.get("/v1/awakening/speech?wait=true")).status_code == 409


async def test_reasoning_is_asked_for_in_the_way_that_each_server_takes(world):
    server = ModelServer()
    url = await world.serve(server.app)
    world.configure(llm_url=f"{url}/v1", llm_model="m", cloud_model="m")
    world.configure(anthropic_api_key="key", anthropic_base_url=url)
    server.otherwise = Reply(("Yes.",), reasoning=("It ", "is so."))
    local, cloud = configured_backends(world.settings)

    async def ask(backend, reasons=True):
        drafts, prompt = [], Prompt("Be brief.", [Message("user", "Is it?")], reasons=reasons)
        reply = await backend.complete(prompt, drafts.append)
        assert drafts[-1] == reply.text == "<think>It is so.</think>" * reasons + "Yes."
        return server.requests[-1]

    assert (await ask(local))["chat_template_kwargs"] == {"enable_thinking": True}
    assert (await ask(cloud))["thinking"]["type"] == "adaptive"
    assert "thinking" not in await ask(cloud, reasons=False)
    await ask(local, reasons=False)
    server.unknown, server.reasoning_field = ("adaptive", "enable_thinking"), "reasoning"
    assert "chat_template_kwargs" not in await ask(local)
    older = await ask(cloud)
    assert 1024 <= older["thinking"]["budget_tokens"] < older["max_tokens"]
    await local.close()
    await cloud.close()
