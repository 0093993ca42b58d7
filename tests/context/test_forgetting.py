import json

import pytest

from annie.context.log.files import Log
from annie.context.rebuild import rebuild
from annie.core.fingerprints import prints_of_name, prints_of_speech, shows
from tests.support import omi
from tests.support.model_server import says
from tests.support.world import eventually


async def forget(world, **order):
    return (await world.context.post("/v1/forget", json=order)).raise_for_status().json()


async def test_forgotten_words_are_nowhere_on_disk(world, model, secret, traces):
    await world.start("context", "kernel", "worker", "voice")
    text = f"I'll post the {secret} papers to Mira by Friday."
    await omi.post(world, omi.said(text, id=omi.new_id(), is_user=True))
    await omi.post(world, omi.said("The ferry leaves at nine.", start=3, id=omi.new_id()))
    doomed, kept = await omi.heard(world)
    await world.context.patch(f"/v1/segments/{doomed['id']}", json={"text": f"Yes. {text}"})
    await world.context.put("/v1/notes/n", json={"title": "Jobs", "text": f"Buy stamps. {text}"})
    await world.omi("summary", json={"summary": f"Busy with {secret}.", "uid": "u1"})
    world.clock.advance(minutes=3)
    await world.settle()
    model.script += [says(f"Those are the {secret} ones."), says(f"Again: {text}")]
    assert (await world.chat("Which papers will I post to Mira?"))["citations"]
    await world.chat("Thanks")
    assert (await world.chat("What do I owe?"))["citations"]
    assert {"log", "spool", "redis", "postgres"} <= {
        p for f in traces(secret) for p in f.split("/")
    }

    assert (await world.context.delete(f"/v1/segments/{doomed['id']}")).status_code == 200
    assert secret not in json.dumps(await world.search(secret))
    await world.settle()

    assert traces(secret) == []
    assert await world.promises(state="all") == []
    assert await world.segments() == [kept]
    assert (await world.search("ferry"))[0]["id"] == kept["id"]
    notes = (await world.context.get("/v1/notes")).json()["notes"]
    assert [note["text"] for note in notes] == ["Buy stamps. [forgotten]"]


async def test_no_retry_finished_conversation_or_summary_brings_them_back(world, secret, traces):
    await world.start("context", "worker", "voice")
    began = world.clock.now()
    spoken = [
        omi.said("Good morning to you.", id=omi.new_id()),
        omi.said(f"The password is {secret} now.", start=2, id=omi.new_id()),
    ]
    await omi.post(world, *spoken)
    first, doomed = await omi.heard(world)
    await forget(world, segments=[doomed["id"]], confirm=True)
    await world.settle()

    merged = spoken[0] | {"text": f"Good morning to you. The pass word is {secret} now.", "end": 3}
    for turns in (spoken, [merged], [merged | {"id": None}]):
        finished = {"id": omi.new_id(), "started_at": began.isoformat()}
        await world.omi("conversation", json=finished | {"transcript_segments": turns})
    await world.omi("summary", json={"summary": f"Chose {secret}.", "uid": "u1"})
    assert await world.store(doomed, doomed | {"id": "renamed"}) == {"stored": 0, "duplicates": 2}
    await omi.post(world, omi.said("Time for lunch.", start=30, id=omi.new_id()))

    assert [one["text"] for one in await omi.heard(world)] == [first["text"], "Time for lunch."]
    assert traces(secret) == []


async def test_each_kind_of_order_shows_what_would_go_and_then_takes_only_that(world):
    await world.start("context", "worker")

    def said(name, hour, text, **fields):
        return {"id": name, "said_at": f"2026-03-01T{hour:02}:00", "text": text, **fields}

    await world.store(
        said("span", 8, "Early words."),
        said("talk", 10, "In a talk.", conversation="talk"),
        said("file", 11, "From a file.", source="import:whatsapp:old/chat.txt"),
        said("his", 12, "Hello.", speaker="Mark Oduya"),
        said("of-him", 13, "I saw Mark's van."),
        said("chat", 15, "Hi.", speaker="Ravi Nair"),
        said("first-name", 16, "ravi, at last"),
        said("evening", 19, "Late words."),
        said("kept", 14, "The mark on the wall is back."),
    )
    await world.settle()
    orders = {
        ("span",): {"since": "2026-03-01T07:00", "until": "2026-03-01T09:00"},
        ("talk",): {"conversation": "talk"},
        ("file",): {"source": "chat.txt"},
        ("his", "of-him"): {"person": "Mark"},
        ("chat", "first-name"): {"person": "Ravi Nair"},
        ("evening",): {"period": "yesterday evening"},
    }
    for ids, order in orders.items():
        before = await world.segments()
        assert tuple(one["id"] for one in (await forget(world, **order))["sample"]) == ids
        assert await world.segments() == before
        assert (await forget(world, **order, confirm=True))["segments"] == len(ids)
    assert (await world.store(said("late", 8, "Synced afterwards.")))["stored"] == 0
    await world.settle()

    await world.stop("worker", "context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.start("context", "worker")
    await world.settle()
    assert [one["id"] for one in await world.segments()] == ["kept"]
    assert (await world.store(said("talk", 10, "In a talk.")))["stored"] == 0
    for order, cause in (
        ({}, "give one of"),
        ({"since": "2026-01-01"}, "both"),
        ({"period": "yesterday after six"}, "no span"),
        ({"person": "Noor"}, "the owner"),
    ):
        refused = await world.context.post("/v1/forget", json=order | {"confirm": True})
        assert (refused.status_code, cause in refused.text) == (422, True)


async def test_a_person_goes_with_their_aliases_facts_file_and_promises(world, secret, traces):
    await world.start("context", "kernel", "worker")
    name = secret.title()
    await world.store(
        {"text": "I'm allergic to walnuts.", "speaker": f"{name} Okoro"},
        {"text": "I'll send you the lease on Friday.", "is_owner": True},
    )
    world.clock.advance(hours=1)
    await world.store(
        {"text": f"My colleague {name} works at Birch.", "is_owner": True},
        {"text": "My sister Ines lives in Porto.", "is_owner": True},
    )
    world.clock.advance(hours=1)
    await world.settle()
    assert "Birch" in (await world.chat(f"Where does {name} work?"))["reply"]
    assert any("/entities/" in file for file in traces(secret))

    await world.chat(f"forget {secret} okoro")
    await world.chat("yes")
    await world.settle()

    assert traces(secret) == traces("walnuts") == []
    assert not [file for file in world.home.rglob("*") if secret in file.name.lower()]
    assert await world.texts() == ["My sister Ines lives in Porto."]
    assert "Porto" in (await world.chat("Where does my sister live?"))["reply"]

    # A reply that cites only the "yes" still says what was asked, and by whom.
    await world.store(
        {"id": "ask", "text": f"Can you send me the {secret} invoice by Friday?", "speaker": "Ola"},
        {"text": "Yes, will do.", "is_owner": True},
    )
    await world.settle()
    assert secret in (await world.chat("What do I owe?"))["reply"]
    await forget(world, segments=["ask"], confirm=True)
    await world.settle()
    assert traces(secret) == []


async def test_an_erasure_that_is_cut_short_resumes_and_waits_for_a_stopped_kernel(
    world, secret, traces, monkeypatch
):
    await world.start("context", "kernel", "worker")
    await world.chat(f"The locker word is {secret}.")
    await world.chat(f"Is {secret} a kind of fish?", session="other")
    await world.settle()
    await world.stop("kernel")
    attempts = []

    def fail(*_):
        attempts.append(1)
        raise OSError("the disk is full")

    with monkeypatch.context() as broken:
        broken.setattr(Log, "rewrite", fail)
        await forget(world, period="today", confirm=True)
        await eventually(lambda: attempts)
        await world.stop("context")
    await world.start("context")

    await eventually(lambda: not any("/log/" in file for file in traces(secret)))
    assert await world.pending() > 0
    await world.start("kernel")
    await world.settle()
    assert traces(secret) == []
    assert (await world.store("Later the same day."))["stored"] == 0  # The clock has not moved.
    world.clock.advance(seconds=1)
    assert (await world.store("Later the same day."))["stored"] == 1


async def test_in_chat_she_asks_first_and_only_a_yes_to_that_question_erases(world, secret, traces):
    await world.start("context", "kernel", "worker")
    await world.chat("The ferry leaves at nine.")
    await world.chat(f"The locker word is {secret}.")

    asked = await world.chat("Forget that")
    assert secret in asked["reply"] and "Say “yes”" in asked["reply"]
    assert "forgotten nothing" in (await world.chat("no"))["reply"]
    await world.chat("forget what I said about the locker")
    await world.chat("When does the ferry leave?")
    await world.chat("yes")
    assert len(await world.segments()) == 2

    await world.chat("Forget what I said about the ferry", session="another")
    await world.chat(f"Please forget everything about {secret}")
    assert (await world.chat("Yes"))["reply"].startswith("Forgotten: one thing")
    await world.settle()

    assert await world.texts() == ["The ferry leaves at nine."]
    assert traces(secret) == []
    turns = json.dumps((await world.kernel.get("/v1/turns")).json())
    assert "When does the ferry leave?" in turns
    assert (await world.chat("Yes", session="another"))["reply"].startswith("Forgotten: one")


@pytest.mark.parametrize(
    ("text", "is_copy"),
    [
        ("She said: “the SPARE key lives under the blue flowerpot”", True),
        ("It's 4471.", True),
        ("Ask Mark's sister.", True),
        ("who is mark", True),
        ("There is a mark on it.", False),
        ("The spare room is blue, and it cost 2000 in 2024.", False),
        ("You, at nine: “Sounds good”", True),
        ("Always say if a plan sounds good.", False),
    ],
)
def test_a_copy_is_known_by_its_fingerprints(text, is_copy):
    said = "The spare key lives under the blue flowerpot, code 4471, since 2024, for 2000."

    prints = prints_of_speech(said) | prints_of_speech("Sounds good.") | prints_of_name("Mark")

    assert shows(prints, text) == is_copy
