"""The evening reflection. All speech is invented."""

import json
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from annie.core.wire.segments import Segment
from annie.worker.reflection.letter import Letter, write
from annie.worker.reflection.material import chosen
from annie.worker.reflection.pen import Line
from annie.worker.reflection.rewriting import faults_of
from annie.worker.reflection.talks import talks_in
from tests.support.model_server import says

OWNER = "Noor Haddad"
MONDAY = datetime(2026, 3, 2, 18, tzinfo=ZoneInfo("Asia/Kolkata"))
SATURDAY = MONDAY + timedelta(days=5)


def spoken(*talks, now=MONDAY):
    """Each talk is lines of "Speaker: words", an hour after the last. "?" has no name."""
    return [
        {
            "id": f"{now:%d}-{hour}-{place}",
            "text": text,
            "speaker": None if who in ("me", "?") else who,
            "is_owner": who == "me",
            "said_at": now.replace(hour=hour, minute=place).isoformat(),
            "conversation": f"{now:%d}-{hour}",
        }
        for hour, talk in enumerate(talks, 8)
        for place, (who, text) in enumerate(line.split(": ", 1) for line in talk)
    ]


def letter(*talks, now=MONDAY):
    heard = [
        Segment(**one, source="omi", origin="overheard", scope="private")
        for one in spoken(*talks, now=now)
    ]
    return write(chosen(talks_in(heard, OWNER), [], OWNER, now), OWNER, now).text


@pytest.mark.parametrize(
    ("talk", "told"),
    [
        (
            ["me: Oh, I finally finished my quilt."],
            "you said that you finally finished your quilt.",
        ),
        (["me: I got the job in the US"], "you got the job in the US."),
        (["me: I've decided to take the allotment"], "you've decided to take the allotment."),
        (["me: Pia swam a length for the first time"], "“Pia swam a length for the first time.”"),
        (["Ines Roca: Look", "me: I'm so proud of you"], "you said to Ines, “So proud of you.”"),
        (
            ["Ines Roca: Noor, thanks for the lift", "me: Any time"],
            "Ines thanked you for the lift.",
        ),
        (["Ines: I got the part!", "me: Congratulations!"], "news"),
        (["me: Lovely walk along the canal today"], "“Lovely walk along the canal today.”"),
        (["Ines: Happy birthday, Noor!", "me: Come in"], "Ines told you, “Happy birthday.”"),
        (["me: Hello Mum", "Grace Haddad: Hello dear"], "Mum"),
        (["me: Hi Tomas, come in", "?: Wet out there"], "Tomas"),
        (["?: Where is the ladder?", "me: The ladder is outside"], "he ladder"),
        (["?: Lovely out", "me: It is"], "There was a conversation this morning."),
    ],
)
def test_it_tells_what_mattered_and_never_says_i(talk, told):
    text = letter(talk)

    assert told in text
    assert not re.search(r"\bI\b", text)


@pytest.mark.parametrize(
    ("talk", "untold"),
    [
        (["me: I'll have finished the quilt by tonight"], "quilt"),
        (["me: If we won the raffle, that would be it"], "raffle"),
        (["me: I haven't finished the quilt"], "quilt"),
        (["me: I finished the marathon two years ago"], "marathon"),
        (["me: She said, I finally finished the quilt"], "quilt"),
        (["me: I won the raffle, just kidding"], "raffle"),
        (["Ines: I finally finished the quilt", "me: Mm. Pass the salt"], "quilt"),
        (["?: We won the treasure at last", "me: How exciting. Where's the remote"], "treasure"),
        (["me: I finally paid off the boiler"], "boiler"),
        (["me: I finally sold the canoe for two hundred"], "canoe"),
        (["me: We won £40 at the quiz"], "40"),
        (["?: What's the wifi password?", "me: I decided on purple walrus"], "walrus"),
        (["me: I decided on 4471 for the padlock"], "4471"),
        (["Ines: Keep this to yourself", "me: I decided to leave the choir"], "choir"),
        (["me: I'm so relieved the biopsy was clear"], "biopsy"),
        (["Dr Lena Okafor: How are we", "me: I finally walked to the pier"], "Okafor"),
    ],
)
def test_it_leaves_out_what_did_not_happen_or_should_not_be_said_aloud(talk, untold):
    assert untold not in letter(talk)


def test_a_quarrel_is_acknowledged_without_its_words_or_its_other_party():
    text = letter(["Tomas: You never listen, I'm furious", "me: Don't shout. I decided to go home"])

    assert re.search("today sounded (hard|heavy)", text)
    assert not re.search("Tomas|home|Enjoy", text)


def test_there_is_no_work_at_the_weekend():
    work = ["Mira: Is the client happy with the slides?", "me: We finally finished the big one"]
    home = ["Tomas: Nice smell", "me: I baked a plum tart"]

    assert "Mira" in letter(work, home)
    assert not re.search("Mira|big one", letter(work, home, now=SATURDAY))
    assert "plum tart" in letter(work, home, now=SATURDAY)


def test_a_crowded_day_is_under_a_hundred_words_and_no_two_days_read_alike():
    long = "the very long and winding old stone garden wall behind the little blue shed"
    talks = [
        [f"Guest{'ab'[n % 2] * n} Smith: Well?", f"me: I finally mended {long}"]
        for n in range(1, 9)
    ]

    week = [letter(*talks, now=MONDAY + timedelta(days=day)) for day in range(7)]

    assert len(set(week)) == 7
    assert max(len(text.split()) for text in week) < 100


NOTES = Letter(
    "Hello.",
    [
        Line("This morning Ines thanked you for the lift home.", names=["Ines"]),
        Line("You said to Tomas, “The plum tart was delicious.”", names=["Tomas"]),
    ],
    "Until tomorrow.",
)
THANKS, TART = "Ines thanked you for the lift home this morning", "“The plum tart was delicious.”"


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (f"{THANKS}, and later you told Tomas, {TART}", None),
        (f"{THANKS}. You told Tomas and Pia, {TART}", "unsourced_name"),
        (f"{THANKS} in the rain. You told Tomas, {TART}", "unsourced_word"),
        (f"{THANKS}. I heard you tell Tomas, {TART}", "speaks_of_herself"),
        (f"{THANKS}. You should tell Tomas, {TART}", "advice"),
        (f"{THANKS}. You did not tell Tomas, {TART}", "did_not_happen"),
        (f"{THANKS}. Tomas told you, {TART}", "misattributed"),
        (f"{THANKS}. You told Tomas, “The plum lift was delicious.”", "misquoted"),
        (f"{THANKS}.", "left_out"),
        (f"{THANKS}. You told Tomas, {TART} And you", "unfinished"),
        (f"{THANKS}. You told Tomas, {TART} " * 6, "too_long"),
    ],
)
def test_a_models_telling_may_add_nothing(body, fault):
    faults = faults_of(body, NOTES, is_weekend=False)

    assert fault in faults if fault else faults == []


async def test_the_letter_is_of_the_owners_own_day_and_is_forgotten_with_it(world):
    await world.start("context", "kernel", "worker")
    promise = await world.context.post("/v1/promises", json={"what": "oil the gate"})
    await world.context.patch(f"/v1/promises/{promise.json()['id']}", json={"state": "kept"})
    forward = {"text": "I finally climbed the volcano", "is_owner": True, "origin": "outside"}
    await world.store(*spoken(["Ines: Well?", "me: I finally finished my quilt"]), forward)
    world.clock.time = MONDAY

    [monday] = await world.routine("reflection")

    assert (monday["state"], monday["spoken"]) == ("sent", True)
    assert "you told Ines that you finally finished your quilt" in monday["text"]
    assert "oil the gate" in monday["text"]
    assert "volcano" not in monday["text"]

    late = spoken(["Tomas: I got the scholarship!", "me: Congratulations!"])
    await world.store(
        *(
            one
            | {
                "id": f"late-{one['id']}",
                "conversation": "late",
                "said_at": one["said_at"].replace("T08", "T21"),
            }
            for one in late
        )
    )
    world.clock.advance(days=1)
    await world.store(*spoken(["Ines: Tea?", "me: Please"], now=world.clock.time))
    tuesday, _ = await world.routine("reflection")

    assert "Last night Tomas" in tuesday["text"]
    assert not re.search("quilt|gate", tuesday["text"])

    (await world.context.delete("/v1/segments/02-8-1")).raise_for_status()
    await world.settle()
    assert "quilt" not in json.dumps(await world.listed("messages"))


async def test_a_letter_held_past_midnight_is_never_sent(world):
    await world.start("context", "kernel", "worker")
    await world.store(*spoken(["me: I finally finished my quilt"]))
    world.clock.time = MONDAY.replace(hour=22, minute=30)

    await world.routine("reflection")
    [message] = await world.pass_time(hours=9)

    assert message["decision"] == "never"


async def test_a_model_is_used_only_when_there_is_a_day_and_it_keeps_to_it(world, model):
    await world.start("context", "kernel", "worker")
    world.clock.time = MONDAY

    assert await world.routine("reflection") == []
    assert model.requests == []

    await world.store(*spoken(["me: I baked a plum tart"]))
    await world.settle()
    good, silly = "You baked a plum tart this morning.", "You baked a plum tart with Gandalf."
    model.script = [says(one) for one in (good, silly)]
    await world.routine("reflection")
    await world.routine("reflection")
    model.is_down = True
    texts = [one["text"] for one in await world.routine("reflection")]

    assert good in texts[2]
    assert texts[0] == texts[1]
    assert "you said that you baked a plum tart" in texts[1]
    events = await world.decisions("reflection_written", 3)
    assert [one["decision"] for one in events] == ["by_model", "by_code", "by_code"]
    assert "Gandalf" not in json.dumps(events)


@pytest.mark.parametrize(
    ("owner", "greeting"),
    [(OWNER, "Hello, Noor."), ("Dr Noor Haddad", "Hello, Dr Haddad."), ("you", "Hello.")],
)
def test_the_owner_is_greeted_by_name_and_never_by_a_title_alone(owner, greeting):
    noon = MONDAY.replace(hour=12)
    assert write(chosen([], [], owner, noon), owner, noon).greeting == greeting
