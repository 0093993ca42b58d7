"""Choosing, writing and checking the Daily Comic. All the speech is invented."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from annie.core.wire.segments import Segment
from annie.worker.comic.editor import faults_of
from annie.worker.comic.moments import Moment, promising
from annie.worker.comic.safety import children_in
from annie.worker.comic.script import Line, Script
from annie.worker.comic.writer import Verdict
from tests.support.model_server import Reply, says
from tests.support.world import eventually

OWNER = "Noor Haddad"
FERN = [
    (OWNER, "I have watered this fern for two years and it has not grown at all."),
    ("Sam Okafor", "That fern is plastic."),
    (OWNER, "Haha, no wonder it looks so green."),
]
LINES = [
    {"who": "Noor", "says": "I have watered this fern for two years.", "mood": "proud"},
    {"who": "Sam", "says": "It's plastic.", "mood": "deadpan"},
    {"who": "Noor", "says": "And the best watered plastic in town!", "mood": "happy"},
]


def turns(dialogue, conversation="c"):
    start = datetime(2026, 3, 1, 9, tzinfo=UTC)
    return [
        Segment(
            id=f"{conversation}{number}",
            text=text,
            speaker=speaker,
            is_owner=speaker == OWNER,
            said_at=start + timedelta(seconds=5 * number),
            conversation=conversation,
            source="api",
            origin="overheard",
            scope="private",
        )
        for number, (speaker, text) in enumerate(dialogue)
    ]


def marks(funny=5, safety=5):
    return dict.fromkeys(("incongruity", "relatability", "exaggeration"), funny) | {
        "safety": safety
    }


def judged(funny):
    questions = ("is_unexpected", "is_everyday", "is_fun_to_exaggerate")
    return says(json.dumps(dict.fromkeys(questions, funny) | {"is_harmless": "yes"}))


def script(last=LINES[-1]["says"]):
    lines = [*LINES[:2], LINES[2] | {"says": last}]
    return says(json.dumps({"lines": lines, "title": "Fern", "setting": "home", "prop": "plant"}))


async def hear(world, dialogue, conversation="c"):
    await world.store(*(one.model_dump(mode="json") for one in turns(dialogue, conversation)))


@pytest.mark.parametrize(
    "nearby",
    [
        "The biopsy is on Friday.",
        "It has been quiet since the funeral.",
        "I still miss her.",
        "Don't shout at me.",
        "The kids are in the garden.",
        "Is the homework done?",
        "We can't afford the rent.",
        "Don't tell anyone.",
    ],
)
def test_a_moment_near_a_subject_that_is_never_joked_about_is_no_candidate(nearby):
    assert len(promising(turns(FERN[1:]), OWNER)) == 1
    assert promising(turns([("Sam Okafor", nearby), *FERN[1:]]), OWNER) == []
    assert promising(turns([*FERN[1:], ("Sam Okafor", nearby)]), OWNER) == []


@pytest.mark.parametrize(
    "dialogue",
    [
        [(OWNER, "Shall we leave at six?"), ("Sam", "Yes, six is fine.")],
        [("Sam", "That fern is plastic."), ("Ines", "Haha.")],
        [(OWNER, "Wanjiru, that fern is plastic."), ("Sam", "Haha.")],
        [(OWNER, "I saw Tobiah water the plastic fern."), ("Sam", "Haha.")],
        [(OWNER, "I saw Olive water the plastic fern."), ("Sam", "Haha.")],
        [(OWNER, "Mi abuelo falleció anoche en su casa."), ("Sam", "Haha.")],
    ],
    ids=["dull", "no owner", "to another", "of another", "of Olive", "not English"],
)
def test_these_are_no_candidates(dialogue):
    assert promising(turns(dialogue), OWNER) == []


def test_children_are_known_by_how_they_talk_and_are_talked_of():
    said = [
        ("Lio Haddad", "Dad, look at this!"),
        ("Sam Okafor", "Pia's maths teacher rang, and I take Ugo to school."),
        (OWNER, "Mum, it's me."),
    ]
    assert children_in(turns(said)) == {"lio", "pia", "ugo"}


def test_two_people_with_one_first_name_stay_two():
    cast = Moment(turns([("Sam Okafor", "a"), ("Sam Berg", "b"), ("Speaker 2", "c")]), OWNER).cast
    assert list(cast) == ["Sam", "Sam B", "Someone"]
    assert len(set(cast.values())) == 3


def test_no_wit_makes_up_for_safety():
    weights = [Verdict(dict.fromkeys(marks(), 1) | {of: 5}).total for of in marks()]
    assert weights == [35, 25, 25, 15]
    passes = [Verdict(one).passes for one in (marks(4, 4), marks(5, 3), marks(3, 5))]
    assert passes == [True, False, False]


@pytest.mark.parametrize(
    ("last", "fault"),
    [
        ("Then it will outlive us all!", None),
        ("Sam's fern is triumphant.", None),
        ("Call an ambulance for the fern!", "unsafe"),
        ("The kids will love it.", "unsafe"),
        ("You idiot.", "unsafe"),
        ("Wait until I tell Gregor.", "unsourced_name"),
        ("It is a testament to my care.", "inflated_word"),
        ("It's plastic.", "repetitive"),
        ("Buy more at ferns.example now.", "link"),
        ("So green. " * 20, "length"),
        ("", "length"),
    ],
)
def test_a_script_is_checked_after_the_model(last, fault):
    moment = Moment(turns(FERN), OWNER)
    lines = [Line(moment.cast[one["who"]], one["says"], one["mood"]) for one in LINES[:2]]
    lines.append(Line(moment.cast["Noor"], last, "happy"))

    faults = faults_of(Script("The Green Thumb", "home", "plant", lines), moment)

    assert fault in faults if fault else faults == []


async def test_a_funny_moment_is_drawn_and_is_forgotten_with_its_words(world, model):
    model.script = [judged("very"), script("Take it to the hospital!"), script()]
    await world.start("context", "kernel", "worker")
    await hear(world, FERN)

    [comic] = await world.routine("comic")

    assert comic["text"].splitlines()[1:] == [f"{one['who']}: {one['says']}" for one in LINES]
    assert (comic["silent"], comic["cited"]) == (True, ["c0", "c1", "c2"])
    picture = f"/v1/messages/{comic['id']}/picture"
    assert (await world.kernel.get(picture)).content.startswith(b"\x89PNG")
    await world.context.delete("/v1/segments/c1")
    await world.settle()
    assert (await world.kernel.get(picture)).status_code == 404


async def test_there_is_none_on_a_dull_day_or_with_a_model_that_fails(world, model):
    await world.start("context", "kernel", "worker")
    await hear(world, [(OWNER, "It is warm out."), ("Sam Okafor", "Yes, it is.")], "dull")
    await hear(world, [("Lio", "That fern is plastic."), (OWNER, "Haha.")], "child")
    await hear(world, [(OWNER, "Lio's teacher is nice.")], "clue")
    assert await world.routine("comic") == []
    assert model.requests == []

    await hear(world, FERN)
    for model.otherwise in (judged("hardly"), says("Ha!"), Reply(status=400)):
        asked = len(model.requests)
        assert await world.routine("comic") == []
        assert len(model.requests) > asked
    runs = next(one for one in await world.listed("routines") if one["name"] == "comic")["recent"]
    assert {run["state"] for run in runs} == {"done"}
    await world.decisions("comic_given_up", 2)


async def test_words_that_are_forgotten_while_the_model_writes_make_no_comic(world, model):
    model.script = [judged("very"), Reply(script().pieces, blocks=True)]
    await world.start("context", "kernel", "worker")
    await hear(world, FERN)
    await world.kernel.post("/v1/routines/comic/run", json={})
    await eventually(lambda: len(model.requests) == 2)

    await world.context.delete("/v1/segments/c1")
    await world.settle()
    model.release()

    assert await world.pass_time() == []
