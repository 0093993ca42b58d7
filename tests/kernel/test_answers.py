"""Replies with no model. The clock says Monday 2 March 2026, 09:00 in Kolkata."""

from datetime import date

import pytest

from annie.cli.demo.tour import invented_day


@pytest.fixture(autouse=True)
async def started(world):
    await world.start("context", "kernel")


@pytest.fixture
async def day(world):
    segments = invented_day(date(2026, 3, 1), world.settings.zone)
    await world.store(*(segment.model_dump(mode="json") for segment in segments))


async def test_a_clear_answer_is_sure_and_quoted_alone(world, day):
    for question, words in {
        "Where is the spare key?": "flowerpot",
        "What is Priya allergic to?": "walnuts",
        "How much did the printer quote for the catalogues?": "two thousand three hundred",
        "When is the plumber coming?": "Thursday",
    }.items():
        answer = await world.chat(question)

        assert (answer["confidence"], answer["reply"].count("“")) == ("sure", 1), question
        assert words in answer["reply"]


async def test_what_was_never_said_is_not_known(world, day):
    for question in ("Where did I leave my passport?", "What did the dentist say?"):
        assert (await world.chat(question))["confidence"] == "unknown", question


async def test_a_question_about_a_time_alone_samples_that_time(world, day):
    whole = await world.chat("What did I talk about yesterday?")
    morning = await world.chat("what did I talk about this morning", now="2026-03-01T23:00")
    empty = await world.chat("What did I talk about today?")

    hours = [citation["said_at"][11:13] for citation in whole["citations"]]
    assert (whole["confidence"], len(set(hours)), hours) == ("sure", 3, sorted(hours))
    assert {citation["said_at"][11:13] for citation in morning["citations"]} == {"07", "10"}
    assert (empty["confidence"], empty["citations"]) == ("unknown", [])


async def test_a_question_about_a_speaker_alone_quotes_them(world, day):
    answer = await world.chat("What did Wren say?")

    assert {citation["speaker"] for citation in answer["citations"]} == {"Wren"}


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [
        (
            "When is the dentist appointment?",
            "The dentist appointment is on Tuesday at four.",
            "The dentist has moved it to Friday at ten.",
        ),
        ("Where did I park?", "I parked on level three.", "I parked on level five."),
        (
            "What is the wifi password?",
            "The wifi password is marmalade.",
            "The wifi password is now quince.",
        ),
    ],
)
async def test_the_newest_statement_wins_and_says_what_it_replaced(world, question, old, new):
    await world.store(
        {"text": new, "said_at": "2026-03-01T10:00", "is_owner": True},
        {"text": old, "said_at": "2026-02-23T10:00", "is_owner": True},
    )

    assert (await world.chat(question))["reply"] == (
        f"You, yesterday at 10:00: “{new}”\n"
        f"That replaces what I'd heard before. You, on Monday 23 February at 10:00: “{old}”"
    )


async def test_a_replaced_statement_can_still_be_asked_for(world):
    await world.store(
        {"text": "I parked on level three.", "said_at": "2026-02-24T10:00", "is_owner": True},
        {"text": "I parked on level five.", "said_at": "2026-03-01T10:00", "is_owner": True},
    )

    reply = (await world.chat("Where did I park on Tuesday?"))["reply"]

    assert ("level three" in reply, "level five" in reply) == (True, False)


@pytest.mark.parametrize(
    ("question", "other"),
    [
        ("Where is the spare key?", "The spare key is under the mat."),
        ("Where is the spare key?", "The car key is in my coat now."),
        ("Where is the spare key?", "Remember the spare key is under the mat, okay."),
        ("What is Priya allergic to?", "Tomasz is allergic to cats."),
        ("What is Priya allergic to?", "Priya is also allergic to prawns."),
    ],
)
async def test_a_repeat_or_another_matter_replaces_nothing(world, question, other):
    await world.store(
        {"text": "The spare key is under the mat.", "said_at": "2026-02-23T10:00"},
        {"text": "Priya is allergic to walnuts.", "said_at": "2026-02-23T12:00"},
        {"text": other, "said_at": "2026-03-01T10:00"},
        {"text": "Hello.", "speaker": "Priya", "said_at": "2026-01-01T10:00"},
    )

    answer = await world.chat(question)

    assert (answer["confidence"], "replaces" in answer["reply"]) == ("sure", False)


async def test_my_own_words_beat_what_others_told_each_other_of_themselves(world):
    others = [
        ("Wren", "Hey Priya! I took my kids to the park in Porto yesterday. What's new with you?"),
        ("Priya", "I love that park, Wren! I go there with my dog, you should join us."),
    ]
    await world.store(
        *({"speaker": who, "text": text, "conversation": "theirs"} for who, text in others),
        {"text": "I parked on level three", "is_owner": True, "conversation": "mine"},
    )

    assert "level three" in (await world.chat("Where did I park?"))["citations"][0]["quote"]


async def test_a_documents_words_are_credited_to_the_document(world):
    await world.store(
        {"text": "The boiler's warranty ends in May.", "source": "import:pdf:old/a.pdf"}
    )

    answer = await world.chat("When does the boiler's warranty end?")

    assert answer["citations"][0]["attribution"] == "From a.pdf, today at 09:00"
