"""Nothing that she thought is ever returned as evidence. All words here are invented."""

import asyncio
import json
from datetime import timedelta

from hypothesis import example, given, settings
from hypothesis import strategies as st

from annie.core.clients import ContextClient
from annie.core.echoes import own_clauses, without_echoes
from annie.core.ids import derived_id
from annie.core.wire.heard import Heard, Turn
from annie.core.wire.imports import ImportOptions
from annie.core.wire.journal import OPENING
from annie.importers.reading import Hints, LeftOut
from annie.importers.telegram import read_telegram
from annie.kernel.approvals.exposure import Exposure
from annie.kernel.conversation.history import Past
from annie.kernel.thoughts.borrowing import borrows
from annie.kernel.tools.tool import Tier
from tests.support.model_server import calls, says
from tests.support.reading import NOW, ZONE, source_of
from tests.support.tools import Probe
from tests.support.world import eventually

SAID = "The removal van is booked for the ninth of April."
WORDS = "noor ines lisbon sister piano tired moving likes owes will has the is in to".split()  # noqa: SIM905
SENTENCES = st.lists(st.sampled_from(WORDS), min_size=6, max_size=14).map(" ".join)
QUICK = settings(max_examples=60, derandomize=True, database=None, deadline=None)


async def think(world, text, **fields):
    body = {"text": text, "written_by": "model", **fields}
    (await world.context.post("/v1/thoughts", json=body)).raise_for_status()


async def hear(world, *texts, **fields):
    at = world.clock.now() + timedelta(seconds=1)
    turns = [Turn(id=derived_id(at, t), text=t, said_at=at, ended_at=at, **fields) for t in texts]
    async with ContextClient(world.settings) as context:
        await context.reconcile(Heard(route="omi-transcript", turns=turns))


async def upload(world, path, name, text):
    return await world.kernel.post(path, files={"file": (name, text.encode())})


async def over_mcp(world, tool, **arguments):
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    body["params"] = {"name": tool, "arguments": arguments}
    accept = {"Accept": "application/json, text/event-stream"}
    return (await world.kernel.post("/mcp", json=body, headers=accept)).raise_for_status().text


@QUICK
@given(SENTENCES, st.sampled_from([str.lower, str.upper, str.title]), st.sampled_from(".!?"))
def test_an_echo_loses_her_sentence_and_no_other(thought, case, stop):
    hers = own_clauses(f"Today at 09:00, I thought: {thought}. They said “{SAID}”")
    assert without_echoes(f"{SAID} {case(thought)}{stop} Is it?", hers) == f"{SAID} Is it?"
    assert without_echoes(SAID, hers, 0.9) == SAID


def test_words_near_hers_are_still_the_speakers():
    hers = own_clauses(
        "I wonder if Noor has sent the deck to Mira. Did you pay the gas bill today?"
    )
    for news in ("Noor has sent the deck to Mira.", "I did pay the gas bill today."):
        assert without_echoes(news, hers, 0.9) == news
    hers = own_clauses("It is going to rain this afternoon. The bins go out on Monday night.")
    for share in (1, 0.9):
        more = "it is going to rain this afternoon so I'll fetch Mira from school at four"
        assert without_echoes(more, hers, share) == more
        assert not without_echoes("Annie said it is going to rain this afternoon", hers, share)
    run_on = "it is going to rain this afternoon the bins go out on Monday night"
    assert not without_echoes(run_on, hers, 0.9)
    thought, note = (
        "Perhaps Noor dreads moving to Lisbon.",
        "Code 4471. She dreads moving to Lisbon.",
    )
    assert borrows(note, thought, heard={"code", "4471"})
    assert not borrows(note, thought, heard={"dreads", "moving", "lisbon"})


def test_a_summary_is_made_without_her_thoughts():
    said = [("user", "Hi", False), ("assistant", "A hunch", True), ("assistant", "Done", False)]
    turns = [{"role": role, "text": text, "is_inner": is_inner} for role, text, is_inner in said]
    assert Past("", turns, Exposure()).to_summarise() == "Owner: Hi\nAnnie: Done"


def test_an_export_of_the_chat_with_her_holds_only_the_owners_side():
    messages = [
        {"id": sender, "from_id": f"user{sender}", "date_unixtime": 1772422200, "text": text}
        for sender, text in ((7001, "A hunch of hers"), (1, SAID))
    ]
    export = source_of("result.json", {"type": "bot_chat", "id": 7001, "messages": messages})
    read = list(read_telegram(export, Hints("Noor", ZONE, NOW, ImportOptions(), bot="7001")))
    assert [item.text for item in read if not isinstance(item, LeftOut)] == [SAID]


async def test_whatever_she_thinks_and_however_it_comes_back(world, secret):
    world.configure(inner_life=True)
    await world.start("context", "kernel")
    await world.store({"id": "s1", "text": SAID})
    doors = {
        "pendant": lambda text: hear(world, text.upper()),
        "pasted": lambda text: world.chat(f"Remember that {text}"),
        "forwarded": lambda text: world.chat(text, origin="outside"),
        "saved": lambda text: world.kernel.post("/v1/inbox", json={"text": text}),
        "imported": lambda text: upload(world, "/v1/imports", "a.txt", f"{OPENING} {text}"),
    }

    async def story(sentence, chosen):
        thought = f"{sentence} {secret}."
        world.clock.advance(minutes=1)
        await think(world, thought, segments=["s1"])
        told = await world.chat("What's on your mind?")
        assert thought in told["reply"]
        assert (told["citations"], told["confidence"]) == ([], None)
        for door in chosen:
            await doors[door](thought)
        answer = await world.chat(f"Who said {thought[:-1]}?")
        found = (await world.kernel.post("/v1/recall", json={"q": thought})).json()
        assert thought in [one["text"] for one in found.pop("impressions")]
        evidence = [found, answer["reply"], answer["citations"], await world.segments()]
        assert secret not in json.dumps(evidence).lower()

    loop = asyncio.get_running_loop()

    @settings(QUICK, max_examples=2)
    @given(SENTENCES, st.lists(st.sampled_from(list(doors)), unique=True, max_size=3))
    @example("noor is moving to lisbon in spring", list(doors))
    def holds(sentence, chosen):
        asyncio.run_coroutine_threadsafe(story(sentence, chosen), loop).result()

    await asyncio.to_thread(holds)
    assert await world.texts() == [SAID]

    await think(world, untold := "I hope the rain holds off for the removal.")
    await hear(world, untold, speaker="Ines")
    assert await world.texts() == [SAID, untold]


async def test_a_thought_stays_a_thought_until_it_is_forgotten(world, model, secret, traces):
    Probe(world, tier=Tier.ASK)
    world.configure(inner_life=True)
    await world.start("context", "kernel")
    assert (await world.chat("What's on your mind?"))["reply"] == "Nothing much lately."
    await world.store({"id": "s1", "text": SAID})
    thought = f"Perhaps Noor secretly dreads leaving {secret} for good."
    await think(world, "The van is booked for the ninth of April.", id="t0", segments=["s1"])
    await think(world, thought, thoughts=["t0"])

    told = await world.chat(f"What have you been thinking about {secret}?")
    assert f"Today at 09:00, I thought: {thought}" in told["reply"]
    assert (told["inner"], model.requests) == ({"cited": ["s1"]}, [])
    assert (await world.listed("turns"))[0]["is_inner"]
    for other in ({"origin": "family"}, {"channel": "pendant"}):
        model.script = [calls("recall", query="leaving"), says("I can't say.")]
        reply = await world.chat("What's on your mind?", session="other", **other)
        assert secret not in reply["reply"] + model.prompt()

    model.script = [says(f"Only a hunch that Noor secretly dreads leaving {secret}.")]
    assert (await world.chat("Why do you think so?"))["inner"] == {"cited": ["s1"]}

    # A model reads it under a mark, and gains neither a citation nor confidence by it.
    model.script = [calls("recall", query="dreading to leave"), says(f"You dread {secret}.")]
    mused = await world.chat("Have you wondered how the change feels?")
    assert "Not evidence" in model.last_message()
    assert "Your own thought" in model.last_message()
    assert (mused["citations"], mused["confidence"]) == ([], "unknown")
    assert mused["reply"].endswith("my own thoughts, which is no record of what happened.)")
    model.script = [calls("recall", query="dreading to leave"), says(f"You dread {secret}.")]
    assert "I don't know" in (await world.chat("What am I dreading?"))["reply"]
    model.script = [calls("recall", query="When is the removal van booked?"), says("The ninth.")]
    both = await world.chat("Have you wondered about it?")
    assert [cited["id"] for cited in both["citations"]] == ["s1"]

    for task_id in (told["task_id"], mused["task_id"]):
        assert "for her owner alone" in await over_mcp(world, "get_task", task_id=task_id)
    assert secret not in await over_mcp(world, "search_memory", query="dreads leaving")

    # Saved as a note, it is marked, and a sub-agent has no source in it.
    model.script = [calls("save_note", title="Unease", text="Noor secretly dreads leaving.")]
    await world.chat("Save a note of what you told me.")
    [note] = (await world.context.get("/v1/notes")).json()["notes"]
    assert note["is_her_thinking"]
    model.script = [calls("invoke_memory_dive", question="dreads"), says("Noor does."), says("So.")]
    dive = await world.chat("Look into memory: dreads.")
    assert "Nothing was read" in model.last_message()
    assert dive["citations"] == []

    # Speech that a thought copied is still the speaker's; the thought itself is not.
    await hear(world, "The van is booked for the ninth of April.", f"Hm. {thought}")
    assert (await world.texts())[1:] == ["The van is booked for the ninth of April.", "Hm."]
    await think(world, own := "The tomatoes will need water before the weekend.")
    await hear(world, own, is_owner=True)  # She may well think what the owner is about to say.
    assert own in await world.texts()
    page = f'---\nday: 2026-03-01\nreasons: [news]\nseal: "0"\n---\n\n{SAID}\n\n{OPENING} {secret}'
    for path in ("/v1/imports", "/v1/inbox/files"):
        refused = await upload(world, path, "page.md", page)
        assert (refused.status_code, "Annie's" in refused.json()["detail"]) == (422, True)

    model.script = [calls("probe")]
    assert (await world.chat("Run the probe"))["awaits_approval"]
    assert not (await world.chat("thanks", may_be_silent=True))["silent"]
    assert (await world.decisions("silence_considered"))[0]["data"]["ground"] == "approval_pending"

    await world.context.post("/v1/forget", json={"segments": ["s1"], "confirm": True})
    await eventually(lambda: world.sql("SELECT FROM context.progress WHERE erased = forgotten"))
    assert traces(secret) == []
