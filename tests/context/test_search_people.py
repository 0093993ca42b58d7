"""Whose news a turn is, and the ways of naming a speaker."""

import pytest

from annie.context.search.names import names_in
from tests.context.test_search_questions import best, said


@pytest.fixture
async def started(world):
    await world.start("context")


def talk(*turns, at="2026-02-20T10"):
    return [said(*turn, f"{at}:{minute:02}") for minute, turn in enumerate(turns)]


async def is_sure(world, question):
    return (await best(world, question))["confidence"] >= 0.8


async def test_a_subject_belongs_to_whoever_raised_it(world, started):
    await world.store(
        *talk(
            ("Priya", "I drove to Snowdon for a camping trip with my cousins."),
            ("Tomasz", "Lovely."),
            ("Priya", "It rained throughout."),
            (
                "Tomasz",
                "I can just picture it. A camping trip at Snowdon is the best thing going. "
                "It must have been something.",
            ),
        ),
        *talk(
            ("Priya", "Look at this."),
            ("Tomasz", "I love it. Which glaze did you use on the vase? I must try."),
            at="2026-02-21T10",
        ),
    )

    assert await is_sure(world, "Where did Priya go on a camping trip?")
    assert not await is_sure(world, "Where did Tomasz go on a camping trip?")
    assert not await is_sure(world, "What glaze did Tomasz use on the vase?")
    assert await is_sure(world, "What did Tomasz say about the camping trip?")


async def test_two_people_can_each_have_their_own(world, started):
    await world.store(
        *talk(("Priya", "I'm allergic to walnuts."), ("Tomasz", "And I'm allergic to cats."))
    )

    found = await best(world, "What is Tomasz allergic to?")

    assert ("cats" in found["text"], found["confidence"] >= 0.8) == (True, True)


async def test_a_name_that_was_never_given_is_not_sure(world, started):
    await world.store(
        said("Ines", "My cousin Neha studied physics, and she loved it."),
        said("Ines", "My nephew Ravi studied law at Durham.", "2026-02-21T10:00"),
    )

    assert not await is_sure(world, "Which university did Neha study physics at?")
    assert await is_sure(world, "Which university did Ravi study law at?")


async def test_a_speaker_is_known_by_title_number_or_bare_possessive(world, started):
    await world.store(
        *talk(
            ("Dr Okafor", "Your iron is low."),
            ("Speaker 1", "The invoice went out."),
            ("Speaker 2", "The contract is signed."),
            ("Priya", "My bicycle is green."),
        )
    )

    for question, word in {
        "What did Dr. Okafor tell me?": "iron",
        "What did the doctor say?": "iron",
        "What did Speaker 2 say?": "contract",
        "What colour is Priyas bicycle?": "green",
    }.items():
        found = await best(world, question)
        assert (word in found["text"], found["confidence"] >= 0.8) == (True, True), question


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("I spoke to Priya, and she is moving to Leeds!", ["Priya", "Leeds"]),
        ("Hey Priya, come here.", []),
        ("That was kind, Priya.", []),
    ],
)
def test_calling_someone_is_not_speaking_of_them(text, names):
    assert names_in(text) == names
