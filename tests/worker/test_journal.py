"""The nightly journal, on invented days."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annie.core.wire.journal import OPENING, JournalPage, JournalTurn, Note
from annie.core.wire.segments import Segment
from annie.worker.journal.choosing import significant, weigh_talks
from annie.worker.journal.insight import is_doubtful, sound_part
from annie.worker.journal.parts import part_from, script_of
from annie.worker.journal.scribe import weightiest
from annie.worker.reflection.talks import talks_in
from tests.support.journal import ANY_TEXT, entries, files, news, settled, sheets, talk
from tests.support.model_server import Reply, says
from tests.support.world import eventually

OWNER = "Noor Haddad"
QUIET = {"daily_thoughts": 0, "spontaneous": False, "review_time": "off", "awakening_time": "off"}
SMALL_TALK = talk("tea", "02T08:00", "Noor: Is there any tea left?", "Sami: In the blue tin.")


def chosen(*segments, understood=None):
    usual = {"source": "api", "origin": "overheard", "scope": "private"}
    talks = talks_in([Segment(**usual | one) for one in segments], OWNER)
    choices = significant(weigh_talks(talks, understood or {}, UTC))
    return {choice.conversation: choice.reasons[0] for choice in choices}


@pytest.mark.parametrize(
    ("reason", "lines"),
    [
        ("feeling", ["Noor: I'm really scared about Friday.", "Sami: I know."]),
        ("feeling", ["Sami: You never listen to me.", "Noor: That's not fair."]),
        ("news", ["Sami: Grandpa passed away this morning.", "Noor: Oh no."]),
        ("news", ["Noor: What's up?", "?: I was laid off today."]),
        ("news", ["Sami: I proposed, and she said yes.", "Noor: Oh!"]),
        (None, ["Sami: I proposed a later start.", "Noor: The printer died. I was fired up."]),
        ("decision", ["Noor: We've decided to sell the van.", "Sami: Good."]),
        ("length", ["Noor: " + "Mañana hablamos con tu hermana sobre todo esto. " * 20]),
        (None, ["Noor: " + "It is over there by the door, I think. " * 60]),
        (None, ["Noor: I'm not worried.", "Sami: Nobody died."]),
        (None, ["Noor: We won't need it.", "Sami: I won't either. I wish I could sleep."]),
        (None, ["Noor: My phone died.", "Sami: If I got promoted I'd buy you one."]),
        (None, ["Noor: What are you watching?", "?: Your father died. I love you, Rosa."]),
        (None, ["TV: We've decided. She got the job! I'm so proud.", "Noor: Hm."]),
        (None, ["Ivo: I got the job!", "Ana: I'm so proud of you."]),  # The next table.
    ],
)
def test_what_makes_a_conversation_significant(reason, lines):
    assert chosen(*SMALL_TALK, *talk("it", "02T12:00", *lines)).get("it") == reason


def test_promises_and_changed_facts_count_and_only_the_weightiest_few_are_chosen():
    assert chosen(*SMALL_TALK) == {}
    assert chosen(*SMALL_TALK, understood={"tea-1": [("change", 3)]}) == {"tea": "change"}
    day = [one for at in range(6) for one in news(f"n{at}", f"02T1{at}:00")]
    picked = chosen(*day, understood={"n5-1": [("promise", 1.5)]})
    assert list(picked) == ["n5", "n0", "n1", "n2"]


HEARD = "Mira: I got the job at Birch!\nNoor Haddad: Congratulations, I'm so proud of you.\n"


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("Mira got the job. I think Noor was proud.", "Mira got the job. I think Noor was proud."),
        (f"{OPENING} **Noor** was proud.", "Noor was proud."),
        ('Noor said "so proud of you".', 'Noor said "so proud of you".'),
        ("Noor was proud. She starts on Friday. That is soon.", "Noor was proud."),
        ("Noor was proud. It shows the importance of friends.", "Noor was proud."),
        ("Noor was proud. She also said that", "Noor was proud."),
        ("Mira got the job at Google.", ""),
        ("Mira starts on the third.", ""),
        ("Mira will earn 90,000.", ""),
        ('Noor said "you deserve it".', ""),
        ("I hugged Mira, and my heart leapt.", ""),
        ("I congratulated Mira on the job.", ""),
        ("We were there when Mira got the job.", ""),
        ("I learned that Mira got the job.", "I learned that Mira got the job."),
        ("Mira: I got the job at Birch!", ""),
        ("As an AI, I have no insights.", ""),
        ("Noor was proud. Mira's family threw a party.", "Noor was proud."),
        ("Noor was proud. They seem close.", "Noor was proud. They seem close."),
        ("The speaker was proud", "The speaker was proud."),
        ("Noor was proud <img src=x>.", ""),
        ("...", ""),
        ("", ""),
    ],
)
def test_only_what_the_page_bears_out_is_kept(reply, kept):
    assert sound_part(reply, HEARD, OWNER, is_whole=True)[0] == kept


def test_an_account_that_is_stitched_from_far_apart_is_doubted():
    page = HEARD + "Sami: Yes.\n" * 3 + "Sami: The van needs new brakes before the wedding.\n"
    assert not is_doubtful("Sami said that the van needs new brakes before a wedding.", page)
    assert is_doubtful("Mira got a job at Birch fixing brakes on a van.", page)
    assert not is_doubtful("I wonder if Mira's job at Birch will pay for the van's brakes.", page)


def page_of(texts):
    at = datetime(2026, 3, 2, tzinfo=UTC)
    turns = [JournalTurn(id="s", speaker="Mira", is_owner=False, said_at=at, text=t) for t in texts]
    return JournalPage.model_construct(conversation="tea", turns=turns)


@settings(max_examples=25)
@given(st.lists(ANY_TEXT, min_size=1, max_size=8), st.integers(20, 200))
def test_the_parts_fit_and_leave_nothing_out(texts, room):
    script, read = script_of(page_of(texts), OWNER), ""
    while len(read) < len(script):
        part = part_from(script, len(read), room)
        assert len(part.text.encode()) <= room
        assert part.text.startswith("Mira:")
        read += part.text[len(read) - part.end :]
        assert part.is_last == (read == script)
    assert read == script


def test_a_footnote_that_is_overheard_is_not_read_again():
    overheard = f"Listen. {OPENING.lower().rstrip(':')}, Mira is glad."
    assert script_of(page_of([overheard, f"{OPENING} So."]), OWNER) == "Mira: Listen.\n"


def test_a_long_pages_footnote_tells_of_its_weightiest_parts_in_order():
    notes = [Note(insight=name, weight=w) for name, w in zip("abcde", (2, 0, 5, 0, 3), strict=True)]
    assert [note.insight for note in weightiest(notes)] == ["a", "c", "e"]


async def days(world):
    return [(page["day"][-2:], page["conversation"]) for page in await entries(world)][::-1]


async def test_with_no_model_every_evening_late_or_missed_gets_its_pages(world):
    world.configure(inner_life=True, **QUIET)
    await world.start("context", "kernel", "worker")
    imported = [one | {"source": "import:old.txt"} for one in news("imported", "02T07:00")]
    await world.store(*SMALL_TALK, *imported, *news("lunch", "02T13:00"))
    await world.store(*news("going", "02T22:59:40"))
    await world.pass_time(hours=14)
    assert await days(world) == [("02", "going"), ("02", "lunch")]

    across = news("across", "02T23:59:50", "Mira: Good night.")
    await world.store(news("going", "02T22:59:40", "Mira: One more thing.")[2], *across)
    await world.pass_time(hours=5)
    await settled(world, 3)
    pages = await sheets(world)
    assert [len(pages[name].lines) for name in ("going", "across")] == [3, 3]
    assert pages["across"].heading.day.day == 2

    await world.stop("worker", "kernel")
    await world.store(*news("tue", "03T12:00"), *news("wed", "04T12:00"), *news("thu", "05T07:00"))
    world.clock.advance(days=2, hours=9)  # 13:00 on Thursday.
    await world.start("kernel", "worker")
    await world.pass_time()
    assert (await days(world))[3:] == [("03", "tue"), ("04", "wed")]
    assert {page["footnote_state"] for page in await entries(world)} == {"no_model"}
    assert not any(OPENING.encode() in content for content in files(world).values())


async def test_footnotes_wait_for_the_model_are_read_alone_and_never_change(world, model):
    world.configure(inner_life=True, llm_window=1024, **QUIET)
    await world.start("context", "kernel", "worker")
    filler = [f"Mira: Line {n} is about the long road up to the old farm." for n in range(30)]
    await world.store(*news("short", "02T06:00"), *news("long", "02T07:00", *filler))
    await world.store(*news("going", "02T08:59:45"))
    model.otherwise = Reply(blocks=True)
    await world.routine("journal")
    await eventually(lambda: model.requests)
    await world.routine("heartbeat")  # It is not held up.
    assert {page["footnote_state"] for page in await entries(world)} == {"owed"}

    await world.stop("worker")
    model.script = [
        Reply(status=400),
        Reply(("<think>It runs out of room",), is_cut=True),
        says("Mira moves to Lisbon."),
    ]
    model.otherwise = says("Mira was glad of ", "her news.")
    model.release()
    await world.start("worker")

    async def only_the_last_is_owed():
        return [one["footnote_state"] for one in await entries(world)] == ["written"] * 2 + ["owed"]

    await eventually(only_the_last_is_owed)
    world.clock.advance(minutes=3)
    await settled(world, 3)
    pages, before, asked = await sheets(world), files(world), len(model.requests)
    assert {page.footnote for page in pages.values()} == {f"{OPENING} Mira was glad of her news."}
    assert len(pages["long"].lines) == 32
    assert len({request["max_tokens"] for request in model.requests}) == 2
    prompts = [json.dumps(request["messages"]) for request in model.requests]
    assert all(any(line in prompt for prompt in prompts) for line in filler)
    assert all(len(request["messages"]) == 2 for request in model.requests)
    assert all(prompt.count("Mira: I got the job") <= 1 for prompt in prompts)
    assert not any(word in prompt for prompt in prompts for word in ("glad of", "[cut", OPENING))

    await world.routine("journal")
    assert (files(world), len(model.requests)) == (before, asked)


async def test_a_chat_gets_a_page_and_forgetting_follows_it_there(world, model, secret, traces):
    world.configure(inner_life=True, **QUIET)
    await world.start("context", "kernel", "worker")
    model.otherwise = says("I thought about hedges last night.")
    await world.chat("I got the job today and I'm so relieved.")
    world.clock.advance(minutes=1)
    await world.chat("Tell me a joke")
    await world.routine("journal")
    [entry] = await entries(world)
    assert (entry["conversation"], entry["length"], entry["footnote_state"]) == (None, 4, "owed")

    world.clock.advance(minutes=1)
    asked_at = world.clock.now().isoformat()
    await world.chat(f"Tell me a joke about {secret}")  # No segment is made of this.
    world.clock.advance(minutes=31)
    model.otherwise = says(f"Noor wanted to laugh about {secret}.")
    await world.routine("journal")
    [entry] = await settled(world, 1)
    turns = (await world.listed("turns"))[::-1]
    assert [line.text for line in (await sheets(world))[None].lines] == [t["text"] for t in turns]
    assert secret in entry["footnote"]
    assert "hedges" not in model.prompt()

    span = {"since": asked_at, "until": asked_at.replace(":00+", ":30+")}
    await world.context.post("/v1/forget", json=span | {"confirm": True})
    await world.settle()
    [entry] = await entries(world)
    assert (entry["length"], entry["footnote_state"]) == (4, "forgotten")
    assert traces(secret) == []
