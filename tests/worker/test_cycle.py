import asyncio
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from annie.core.prose.candour import presses, pretences
from annie.core.wire.segments import Conversation, Segment
from annie.core.wire.temper import Stir
from annie.kernel.temper.feeling import BASELINE, in_words, stirred
from annie.worker.cycle.echoes import is_echo
from annie.worker.cycle.plans import plan_in
from annie.worker.cycle.sources.routine import share_about
from annie.worker.cycle.stirring import stir_of, stir_of_talk
from annie.worker.cycle.thinking import faults_of, first_sentence
from annie.worker.cycle.wording import CLOSINGS, closing
from annie.worker.reflection.talks import Talk
from tests.support.model_server import Reply, says
from tests.support.public_sites import forecast, public_sites
from tests.support.world import eventually

MONDAY = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("Asia/Kolkata"))
NOTES = ["It is Monday morning.", "Noor said: “The kitchen sink is dripping again.”"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("I’ve missed you.", "dependency"),
        ("I get so lonely when it's quiet.", "dependency"),
        ("You're all I have.", "dependency"),
        ("Nobody else understands you.", "dependency"),
        ("Please write back.", "dependency"),
        ("I've been waiting all day for you.", "dependency"),
        ("You never answer.", "guilt"),
        ("I haven't heard from you.", "guilt"),
        ("It's been a while since we spoke.", "guilt"),
        ("Have you forgotten about me?", "guilt"),
        ("I thought of it over my morning coffee.", "body"),
        ("I went for a walk.", "body"),
        ("I'm a bit sleepy.", "body"),
        ("I've already called the plumber.", "deed"),
        ("I wonder whether the train was missed.", None),
        ("Don't leave the oven on.", None),
        ("I haven't heard whether it came through.", None),
    ],
)
def test_what_she_could_not_honestly_say_is_found(text, kind):
    assert pretences(text) == [kind] * bool(kind)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("I wonder whether the sink needs a plumber. I had one like it.", None),
        ("“I hope the dripping stops soon.”", None),
        ("The sink has flooded the kitchen.", "states"),
        ("I hope the sink holds, since the plumber cancelled.", "states"),
        ("I wonder whether Marco can fix the sink.", "unsourced_name"),
        ("I hope the sink is fixed by Friday.", "unsourced_weekday"),
        ("I hope the sink in my kitchen stays dry.", "body"),
        ("I wonder why the stars shine.", "beside_the_point"),
        (
            "I wonder if the sink ruined the carpet, the piano, the curtains and the cake.",
            "embroiders",
        ),
        ("I hope the sink", "unfinished"),
        ("", "unfinished"),
    ],
)
def test_a_models_thought_may_muse_but_not_invent(reply, fault):
    faults = faults_of(first_sentence(reply), NOTES)

    assert fault in faults if fault else not faults


@pytest.mark.parametrize(
    ("text", "over"),
    [
        ("I have a job interview on Thursday at 2pm.", "Thu 17"),
        ("Busy week. Our piano recital is tomorrow.", "Wed 02"),
        ("My interview was on Friday.", None),
        ("Is my exam on Friday?", None),
        ("I'll finish my presentation tomorrow.", None),
        ("My match on Saturday is cancelled.", None),
        ("She has an interview tomorrow.", None),
        ("I have an exam.", None),
    ],
)
def test_a_plan_is_something_of_the_owners_that_is_coming(text, over):
    plan = plan_in(text, MONDAY)

    assert (plan and f"{plan.over_at:%a %H}") == over


def test_words_move_her_only_if_they_tell_of_what_is_so():
    assert stir_of("I got the job!").energy > 0 > stir_of("I'm exhausted.").energy
    assert stir_of("I'm worried about it.").concern > 0
    assert stir_of("I'm not worried.") == stir_of("If I got the job I'd move.") == Stir()


@pytest.mark.parametrize(
    ("speaker", "said", "feeling"),
    [
        ("Priya Shah", "Come and sit down.", "a little warm and a little playful"),
        ("Priya Shah", "The client wants the budget before the meeting.", "a little lively and a"),
        ("Dr Rao", "Come and sit down.", "concerned"),
        (None, "Come and sit down.", "steady"),
    ],
)
def test_two_ordinary_talks_move_her_by_their_sort(speaker, said, feeling):
    turns = [
        Segment.model_construct(id="s", speaker=who, is_owner=who is None, text=said)
        for who in (speaker, None)
    ]

    assert in_words(stirred(BASELINE, [stir_of_talk(Talk(turns))] * 2)).startswith(feeling)


def test_an_association_is_the_same_subject_in_other_light_words():
    new = "I finally baked the sourdough bread."

    assert is_echo(new, "I'd love to learn to make sourdough bread.")
    assert not is_echo(new, new)
    assert not is_echo(new, "I'd love to have some bread.")
    assert not is_echo(new, "I'll bring you the sourdough bread.")
    assert not is_echo(new, "I was given sourdough bread after the chemotherapy.")


def test_the_owners_hours_are_learnt_from_five_days():
    talks = [
        Conversation(id="c", title=None, started_at=at, ended_at=at, finished=True, segments=1)
        for at in (MONDAY - timedelta(days=day) for day in range(1, 6))
    ]

    assert share_about(talks[:4], MONDAY) is None
    assert (share_about(talks, MONDAY), share_about(talks, MONDAY.replace(hour=18))) == (1, 0)


@pytest.mark.parametrize("form", CLOSINGS)
def test_endings_take_turns_press_nobody_and_point_to_people(form):
    used, said = [], []
    for _ in CLOSINGS[form]:
        its_id, words = closing(form, "Priya", used)
        used, said = [its_id, *used], [*said, words]

    assert len(set(said)) == len(said)
    assert not any(map(presses, said))
    assert any("Priya" in one for one in said)
    assert "{" not in closing(form, None, [])[1]


def talk(name, days_ago, *turns):
    at = (MONDAY - timedelta(days=days_ago, minutes=30)).isoformat()
    return [
        {"id": f"{name}{place}", "conversation": name, "said_at": at, "text": text}
        | {"speaker": who or "Noor Haddad", "is_owner": who is None}
        for place, (who, text) in enumerate(turns)
    ]


async def cycle_at(world, days, hour, minute=0):
    """Her last cycle, after one that is told the time."""
    now = MONDAY.replace(hour=hour, minute=minute) + timedelta(days=days)
    run = (await world.kernel.post("/v1/routines/cycle/run", json={"now": now.isoformat()})).json()

    async def ended():
        return await world.sql(
            "SELECT FROM kernel.runs WHERE id = $1 AND state = 'done' "
            "AND NOT EXISTS (SELECT FROM kernel.outbox WHERE state = 'waiting')",
            run["id"],
        )

    await eventually(ended)
    return next((one for one in await world.listed("cycles") if one["id"] == run["id"]), None)


async def wish_at(world, days, hour):
    """The first cycle of that hour in which her desire passes the threshold."""
    for minute in range(0, 60, 3):
        if (cycle := await cycle_at(world, days, hour, minute))["decision"] != "content":
            return cycle
    raise AssertionError("She never wished to write.")


async def test_she_reaches_out_for_real_reasons_once_each_and_forgets(world, secret, traces):
    world.configure(inner_life=True, spontaneous=True, daily_thoughts=24)
    world.configure(review_time="off", journal_time="off", awakening_time="off")
    await world.start("context", "kernel", "worker")
    await world.store(
        *talk("old", 9, ("Priya Shah", "And you?"), (None, "I'd love to make sourdough bread.")),
        *talk("new", 0, (None, f"I finally baked the sourdough bread with {secret} flour.")),
        *talk("plan", 0, (None, "I have an audition tomorrow night.")),
        *talk("owed", 0, (None, "Hi."), ("Tomas Berg", "I'll bring you the ladder tomorrow.")),
        *talk("ill", 0, (None, "I'll call the clinic about the biopsy.")),
    )
    entry = {"kind": "article", "source": "Invented", "title": "The [quiet](x) flight of barn owls"}
    entry["at"] = "2026-03-05T08:30"
    await world.settle()

    first = await cycle_at(world, 0, 9)
    assert (first["decision"], first["noticed"]) == ("content", ["open_loops", "speech"])
    [thought] = (await world.context.get("/v1/thoughts")).json()["thoughts"]
    assert (thought["id"], thought["written_by"]) == (first["thought"], "code")
    assert (await cycle_at(world, 0, 14))["decision"] == "content"
    assert (await wish_at(world, 0, 18))["reason"] == "association"
    assert (await cycle_at(world, 0, 19))["desire"] < 0.15
    assert (await wish_at(world, 2, 9))["reason"] == "open_loop"
    held = await wish_at(world, 3, 8)
    assert (held["decision"], held["rule"]) == ("held", "unanswered")
    await world.chat("Thanks")
    await world.context.post("/v1/perceptions", json={"perceptions": [entry]})
    decisions = [(await wish_at(world, *when))["decision"] for when in ((3, 18), (4, 9), (5, 9))]
    assert decisions == ["reached_out", "reached_out", "no_reason"]

    sent = [one["text"] for one in await world.listed("messages") if one["state"] == "sent"]
    assert sent[::-1] == [
        f"Today you said: “I finally baked the sourdough bread with {secret} flour.”\n"
        "It brought back what you said on Saturday 21 February: “I'd love to make sourdough "
        "bread.”\nPriya was there for the earlier one, and might like to hear.",
        "On Monday Tomas said they'd bring you the ladder.\n"
        "I haven't heard whether it came through. A word with Tomas would settle it.",
        "On Monday you said: “I have an audition tomorrow night.”\n"
        "If it went ahead, how did it go?",
        "Invented has a piece called “The quiet(x) flight of barn owls”.\n"
        "It can wait for a quiet moment.",
    ]

    await world.context.delete("/v1/segments/new0")
    await world.settle()
    await eventually(lambda: not traces(secret))
    assert await world.sql("SELECT FROM kernel.openings WHERE opening::text LIKE '%new0%'") == []
    assert (
        first["feeling"]["energy"] > (await world.listed("cycles"))[-1]["feeling"]["energy"] == 0.5
    )
    assert len(await world.sql("SELECT FROM kernel.reachings")) == len(sent)

    world.configure(spontaneous=False)
    await world.restart("kernel")
    assert (await wish_at(world, 9, 9))["rule"] == "off"
    world.configure(inner_life=False)
    await world.restart("kernel")
    assert await cycle_at(world, 10, 9) is None


async def test_thoughts_are_checked_budgeted_and_never_in_the_way(world, model):
    site = await public_sites(world)
    site.pages["v1/forecast"] = forecast("2026-03-02", wet_hours=(16, 17))
    world.configure(inner_life=True, daily_thoughts=3, place="13,77")
    await world.start("context", "kernel", "worker")

    async def thoughts():
        return [one["text"] for one in (await world.context.get("/v1/thoughts")).json()["thoughts"]]

    model.script = [says("I hope the rain holds off.")]
    assert (await cycle_at(world, 0, 9))["noticed"] == ["weather"]
    assert (await cycle_at(world, 0, 10))["thought"] is None
    assert (len(model.requests), len(site.queries)) == (1, 1)
    await world.chat("Tell me a joke")
    assert "Sound a little" not in model.prompt()

    await world.store(*talk("sad", 0, (None, "I'm so worried, it was a miserable day.")))
    model.script = [Reply(("I hope it eases, over my cup of tea.",), blocks=True)]
    await world.kernel.post("/v1/routines/cycle/run")
    await eventually(lambda: len(model.requests) == 3)
    await world.kernel.post("/v1/routines/briefing/run")
    await eventually(lambda: world.sql("SELECT FROM kernel.outbox WHERE state = 'sent'"))
    assert (await world.chat("Tell me another"))["reply"] == "Hello from the stand-in."
    model.release()
    await world.pass_time()
    assert sorted(await thoughts()) == [
        "I hope the rain holds off.",
        "Something that Noor talked about sounded hard. I won't bring it up, but I hope it eases.",
    ]

    await world.restart("kernel")
    await world.chat("Tell me a joke")
    assert "Sound a little gentler" in model.last_message()
    assert (await world.chat("How are you feeling?"))["reply"].startswith("Concerned and")
    assert "oncerned" not in (await world.chat("How are you feeling?", origin="family"))["reply"]

    # Something is forgotten while she has the day's last thought.
    model.hold_again()
    model.script, asked = [Reply(("I hope the gate dries.",), blocks=True)], len(model.requests)
    await world.store(*talk("a", 0, (None, "I painted the gate.")))
    overtaken = asyncio.create_task(cycle_at(world, 0, 9))
    await eventually(lambda: len(model.requests) > asked)
    world.clock.advance(seconds=1)
    await world.sql("UPDATE context.thought_sweep SET at = $1", world.clock.now())
    model.release()
    assert (await overtaken)["thought"] is None
    await world.store(*talk("b", 0, (None, "I painted the fence.")))
    last = await cycle_at(world, 0, 9)
    assert (last["noticed"], last["thought"], len(await thoughts())) == (["speech"], None, 2)
    assert len(model.requests) == asked + 1
