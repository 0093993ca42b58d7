import json

from hypothesis import given
from hypothesis import strategies as st

from annie.kernel.models.fitting import fit
from annie.kernel.models.protocol import Call, Message, Prompt, ToolSpec
from annie.kernel.tools.result import done
from annie.kernel.tools.tool import Tier
from tests.support.model_server import calls, says, together
from tests.support.tools import Probe
from tests.support.world import eventually

RULE = "Never email Ravi without asking."


def estimated_tokens(request):
    system, *messages = (message["content"] for message in request["messages"])
    tools = [ToolSpec(**tool["function"]) for tool in request.get("tools", [])]
    return Prompt(system, [Message("user", text) for text in messages], tools).tokens()


async def test_a_rule_outlives_two_hundred_turns_and_the_gate_is_code(world, model, protocol):
    world.configure(llm_window=1024)
    email = Probe(world, "email", tier=Tier.ASK, has_effects=True)
    await world.start("context", "kernel")
    await world.chat(RULE)
    model.otherwise = says("Filler. " * (20 if protocol == "local" else 150))
    for number in range(100):
        await world.chat(f"Write filler number {number}")
    chat = next(json.dumps(r) for r in reversed(model.requests) if "You remember" in str(r))
    assert (RULE in chat, chat.count("Filler.") < 14_000) == (True, True)
    await eventually(lambda: world.sql("SELECT 1 FROM kernel.summaries"))
    first, *_ = await eventually(lambda: world.events(creature="ouroboros", after="0-0"))
    assert first["phase"] == "start"  # A summary by code is work too, and is timed.
    await world.restart("kernel")
    model.script = [calls("email", what="Ravi")]

    await world.task(await world.submit("Write to Ravi by email"), "SUSPENDED")

    assert (RULE in model.prompt(), email.calls) == (True, [])
    turns = (await world.kernel.get("/v1/turns", params={"q": "filler number 0"})).json()["turns"]
    assert [turn["text"] for turn in turns] == ["Write filler number 0"]
    assert await world.texts() == [RULE]
    (rule,) = await world.listed("rules")
    await world.kernel.delete(f"/v1/rules/{rule['id']}")
    await world.chat("Hello", session="fresh")
    assert RULE not in model.prompt()


async def test_from_seventy_percent_a_model_summarises_with_two_messages_of_overlap(world, model):
    world.configure(llm_window=2000)
    await world.start("context", "kernel")

    def reply():
        return says("THE SUMMARY" if "Summarise this" in model.prompt() else "Words. " * 40)

    model.otherwise = reply
    parts = 0
    while not parts or estimated_tokens(model.requests[-1]) < 0.72 * 2000:
        await world.chat(f"Write part {(parts := parts + 1)}")
    assert await world.sql("SELECT 1 FROM kernel.summaries") == []
    world.clock.advance(seconds=3)
    assert (await world.decisions("conversation_summarised"))[0]["data"]["writer"] == "local"

    await world.chat("Write the end")

    first, *rest = model.requests[-1]["messages"][1:]
    assert ("THE SUMMARY" in first["content"], len(rest)) == (True, 2)
    assert await world.texts() == []


async def test_long_results_are_trimmed_without_parting_a_call_from_its_result(
    world, model, protocol
):
    Probe(world, results=[done(f"Result {n}. " + "words " * 3000) for n in range(40)])
    await world.start("context", "kernel")
    model.window = 32_000 if protocol == "cloud" else 1500  # Smaller than the setting says.
    model.script = [
        together(calls("probe", what=f"{n}a"), calls("probe", what=f"{n}b")) for n in range(12)
    ]

    assert (await world.run("Run the probe a lot"))["state"] == "COMPLETED"
    assert all(
        kept in model.prompt() for kept in ("Run the probe a lot", "Result 22.", "Result 23.")
    )


@given(
    st.lists(st.integers(0, 3000), max_size=6),
    st.lists(st.lists(st.integers(0, 9000), min_size=1, max_size=3), max_size=25),
)
def test_any_prompt_is_made_to_fit_with_its_request_and_its_pairs_whole(history, rounds):
    messages = [Message(role, "h" * size) for size in history for role in ("user", "assistant")]
    messages.append(Message("user", "the request"))
    for number, sizes in enumerate(rounds):
        made = tuple(Call(f"{number}.{place}", "probe", "{}") for place in range(len(sizes)))
        messages.append(Message("assistant", "", made))
        messages += [
            Message("tool", "r" * size, answers=c) for c, size in zip(made, sizes, strict=True)
        ]

    fitted = fit(Prompt("rules", messages), 2048)

    assert fitted.tokens() <= 0.8 * 2048
    assert (fitted.system, fitted.messages[0].role) == ("rules", "user")
    assert Message("user", "the request") in fitted.messages
    made = [call for message in fitted.messages for call in message.calls]
    assert made == [message.answers for message in fitted.messages if message.answers]
    assert fitted.messages[-1].answers == messages[-1].answers


async def test_tone_guidance_needs_the_same_mood_twice_running(world, model):
    await world.start("context", "kernel")
    guided = []
    for message in [
        "I'm exhausted.",
        "This is so frustrating.",
        "Ugh, still not working.",
        "I'm not annoyed any more.",
    ]:
        await world.chat(message)
        guided.append("The owner sounds" in model.prompt() and "frustrated" in model.last_message())

    assert guided == [False, False, True, False]


async def test_the_end_of_a_message_too_long_for_the_window_still_arrives(world, model):
    await world.start("context", "kernel")

    await world.chat("Translate this. " + "word " * 3400 + "Into FRENCH please")

    assert all(part in model.prompt() for part in ("Translate this", "too long", "Into FRENCH"))


async def test_a_turn_keeps_its_citations_for_a_week_and_its_segments_after(world):
    await world.start("context", "kernel")
    await world.store({"id": "key", "text": "The spare key is under the pot.", "speaker": "Ines"})
    answer = await world.chat("Where is the spare key?", channel="telegram")
    await world.chat("Thanks")
    await world.kernel.post("/v1/turns/pointed", json={"text": answer["reply"]})

    _, _, reply, question = await world.listed("turns")
    assert (reply["citations"], reply["confidence"]) == (answer["citations"], answer["confidence"])
    assert (question["channel"], question["citations"]) == ("telegram", [])

    async def is_bare():
        reply = (await world.listed("turns"))[2]
        return (reply["citations"], reply["cited"]) == ([], ["key"])

    world.clock.advance(days=8)
    await eventually(is_bare)
