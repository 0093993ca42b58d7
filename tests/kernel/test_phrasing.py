import pytest

from annie.kernel.models.thinking import without_thinking
from tests.support.model_server import Reply, says
from tests.support.sse import read_events
from tests.support.world import free_ports

QUESTION = "Where is the spare key?"
QUOTED = "Ines, today at 09:00: “The spare key is under the blue flowerpot.”"


@pytest.fixture
async def backend(world, protocol):
    await world.start("context", "kernel")
    await world.store(
        {"id": "key", "text": "The spare key is under the blue flowerpot.", "speaker": "Ines"}
    )
    return protocol


async def streamed(world, message):
    async with world.kernel.stream(
        "POST", "/v1/chat", json={"message": message, "stream": True}
    ) as response:
        events = [event async for event in read_events(response)]
    assert response.headers["x-accel-buffering"] == "no"
    assert events[-1]["event"] == "reply", events[-1]
    text = ""
    for event in events[:-1]:
        text = "" if event["event"] == "reset" else text + event["data"]["text"]
    return text, events


async def test_the_model_phrases_the_evidence_and_code_cites_it(world, model, backend):
    model.script = [says("Under the flowerpot, ", "says Ines [source: made-up].")]

    answer = await world.chat(QUESTION)

    assert answer["reply"] == "Under the flowerpot, says Ines [source: made-up]."
    assert (answer["backend"], [citation["id"] for citation in answer["citations"]]) == (
        backend,
        ["key"],
    )
    assert "Ines, today at 09:00" in model.prompt()
    assert "under the blue flowerpot" in model.prompt()
    assert len(await world.segments()) == 1


async def test_a_conversation_is_carried_on_within_its_session_only(world, model, backend):
    model.script = [says("Canberra.")]
    await world.chat("What is the capital of Australia?")
    await world.restart("kernel")

    await world.chat("And how big is it?")
    assert "Canberra" in model.prompt()
    for other in ({"session": "other"}, {"origin": "family"}):
        await world.chat("And how big is it?", **other)
        assert "Canberra" not in model.prompt()


async def test_with_nothing_in_memory_the_model_is_not_left_to_invent_a_life(world, model, backend):
    model.script = [says("You left them on the piano.")]

    text, events = await streamed(world, "Where did I leave my sunglasses?")

    assert "don't know" in text
    assert "piano" not in str(events)


@pytest.mark.parametrize(
    "reply",
    [Reply(status=500), Reply(("Under the",), breaks=True), says("<think>hm"), Reply(blocks=True)],
)
async def test_a_model_that_fails_gives_way_to_the_quote(world, model, backend, reply):
    if reply.blocks:
        world.configure(llm_timeout=0.2)
        await world.restart("kernel")
    model.otherwise = reply

    text, events = await streamed(world, QUESTION)

    assert text == events[-1]["data"]["reply"] == QUOTED
    assert events[-1]["data"]["backend"] is None


async def test_aloud_a_sure_answer_is_the_quote_itself(world, model, backend):
    answer = await world.chat(QUESTION, channel="talk")

    assert (answer["reply"], model.requests) == (QUOTED, [])


async def test_a_model_that_is_down_sends_nothing_to_the_cloud(world, model):
    world.configure(llm_url=f"http://127.0.0.1:{free_ports(1)[0]}/v1")
    world.configure(anthropic_api_key="key", anthropic_base_url=model.url)
    world.configure(cloud_model="stand-in")
    await world.start("context", "kernel")
    await world.store({"text": "The spare key is under the blue flowerpot.", "speaker": "Ines"})

    assert ((await world.chat(QUESTION))["reply"], model.requests) == (QUOTED, [])


async def test_a_key_alone_sends_nothing_to_the_cloud(world, model):
    world.configure(
        llm_url=None, llm_model=None, anthropic_api_key="key", anthropic_base_url=model.url
    )
    await world.start("context", "kernel")

    assert ((await world.chat("Hello"))["backend"], model.requests) == (None, [])


async def test_a_stream_comes_in_pieces_without_reasoning_and_ends_with_the_reply(
    world, model, backend
):
    model.script = [says("<thi", "nk>secret plan</th", "ink>Under ", "the pot.")]

    text, events = await streamed(world, QUESTION)

    assert [event["event"] for event in events] == ["text", "text", "reply"]
    assert text == events[-1]["data"]["reply"] == "Under the pot."


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("<think>plan<final>Hi</final>", "Hi"),
        ("plan</think>Hi", "Hi"),
        ("<Thinking>a</Thinking>Hi<think>b</think>", "Hi"),
        ("2 <3 and a <b", "2 <3 and a <b"),
    ],
)
def test_reasoning_is_stripped(written, said):
    assert without_thinking(written, finished=True) == said
