"""The world's clock says Monday 2 March 2026, 09:00 in Kolkata. Its owner is Noor Haddad."""

import pytest


@pytest.fixture(autouse=True)
async def started(world):
    await world.start("context")


def said(speaker, text, at="2026-02-20T10:00", **more):
    return {"speaker": speaker, "text": text, "said_at": at, "conversation": at[:13], **more}


async def best(world, query, **options):
    return (await world.search(query, **options))[0]


async def test_i_means_the_owner_and_a_name_means_that_speaker(world):
    await world.store(
        said("Priya Nair", "I'm allergic to walnuts."),
        said("Noor Haddad", "I'm allergic to penicillin.", "2026-02-10T10:00"),
        said("Arun Nair", "I'm allergic to cats.", "2026-02-21T10:00"),
    )

    assert "penicillin" in (await best(world, "What am I allergic to?"))["text"]
    assert "walnuts" in (await best(world, "what is priya allergic to"))["text"]
    assert "walnuts" in (await best(world, "What is Priya Nair allergic to?"))["text"]
    assert "cats" in (await best(world, "What is Arun allergic to?"))["text"]


@pytest.mark.parametrize(
    "question",
    [
        "What is Tomasz allergic to?",
        "What am I allergic to?",
        "What is Sam allergic to?",
        "Which race did Tomasz run?",
        "When is my brother's birthday?",
        "When is my birthday?",
        "Where do I live?",
    ],
)
async def test_a_question_about_the_wrong_person_is_not_sure(world, question):
    await world.store(
        said("Priya", "I'm allergic to walnuts. And I ran the harbour race!"),
        said("Tomasz", "You ran the harbour race? I'm impressed.", "2026-02-20T10:01"),
        said("Noor Haddad", "My sister's birthday is on the ninth of June.", "2026-02-21T10:00"),
        said("Noor Haddad", "My cousin Anita lives in Pune.", "2026-02-22T10:00"),
    )

    assert (await best(world, question))["confidence"] < 0.8
    assert (await best(world, "What is Priya allergic to?"))["confidence"] >= 0.8


async def test_names_are_told_from_things_with_or_without_capitals(world):
    await world.store(
        said("Bill", "It was forty miles, all told."),
        said("Ines", "The bill came to sixty.", "2026-02-21T10:00"),
        said("Noor Haddad", "i think ines is allergic to dust", "2026-02-22T10:00"),
    )

    assert "sixty" in (await best(world, "How much was the bill?"))["text"]
    found = await best(world, "What is Ines allergic to?")
    assert ("dust" in found["text"], found["confidence"] >= 0.8) == (True, True)


async def test_yesterday_is_read_in_the_owners_zone_and_against_now(world):
    await world.store(
        said("Ines", "I cooked lentils.", "2026-02-28T18:00Z"),
        said("Ines", "I cooked noodles.", "2026-02-28T19:00Z"),  # After midnight in Kolkata.
        said("Ines", "I cooked risotto.", "2026-03-01T19:00Z"),
    )
    question = "What did Ines cook yesterday?"

    assert "noodles" in (await best(world, question))["text"]
    assert "lentils" in (await best(world, question, now="2026-03-01T12:00"))["text"]


async def test_a_day_still_to_come_is_what_was_spoken_of(world):
    await world.store(
        said("Ines", "The plumber is coming on Thursday."),
        said("Ines", "The rain is coming down hard.", "2026-02-26T10:00"),  # A Thursday.
    )

    assert "plumber" in (await best(world, "Who is coming on Thursday?"))["text"]


async def test_a_short_answer_is_found_through_the_question_before_it(world):
    await world.store(
        said("Ines", "How many guests are coming to the wedding?"),
        said("Wren", "Eighty.", "2026-02-20T10:01"),
        said("Ines", "Ninety.", "2026-02-21T10:00"),
        said("Ines", "The wedding dress needs taking in.", "2026-02-22T10:00"),
    )

    assert (await best(world, "How many wedding guests are there?"))["text"] == "Eighty."


async def test_repeats_do_not_crowd_out_the_rest(world):
    await world.store(
        *(said("Ines", "Feed the cat.", f"2026-02-{day:02}T08:00") for day in range(1, 21)),
        said("Ines", "The cat's food is in the cellar."),
    )

    assert any("cellar" in one["text"] for one in await world.search("feed the cat", limit=2))


@pytest.mark.parametrize(
    ("question", "expected"),
    [("What did Kavya lend us?", "ladder"), ("What does Tomasz play?", "cello")],
)
async def test_a_misheard_name_is_found_but_hedged(world, question, expected):
    await world.store(
        said("Ines", "Cavia lent us a ladder."),
        said("Ines", "Marcus lent us a drill.", "2026-02-21T10:00"),
        said("Thomas", "I play the cello.", "2026-02-22T10:00"),
        said("Wren", "I play the oboe.", "2026-02-23T10:00"),
    )

    found = await best(world, question)

    assert expected in found["text"]
    assert 0.5 <= found["confidence"] < 0.8


async def test_age_breaks_a_tie_but_hides_nothing(world):
    await world.store(
        said("Ines", "The ferry was late.", "2026-02-27T10:00", id="new"),
        said("Ines", "The ferry was late.", "2025-06-01T10:00", id="old"),
        said("Ines", "Grandmother's ring is in the blue tin.", "2016-01-01T10:00", id="ring"),
        said("Ines", "Ring me when you get there.", "2026-03-01T10:00"),
    )

    assert (await best(world, "the ferry"))["id"] == "new"
    ring = await best(world, "Where is grandmother's ring?")
    assert (ring["id"], ring["confidence"] >= 0.8) == ("ring", True)


async def test_private_words_change_nothing_that_the_family_sees(world):
    await world.store(
        said("Ines", "Where shall we put the key?", scope="family"),
        said("Milo", "Under the mat by the shed.", "2026-02-20T10:02", scope="family"),
        said("Ines", "We need more rice.", "2026-03-02T08:00", scope="family"),
    )
    questions = ["Where is the shed key?", "What did Wren say about the key?", "what about today"]

    async def seen():
        return [await world.search(question, scope="family") for question in questions]

    before = await seen()
    await world.store(
        said("Wren", "The key, the key, the shed key is in the safe now.", "2026-02-20T10:01"),
        said("Wren", "Keep the diagnosis quiet.", "2026-03-02T08:01"),
    )

    assert await seen() == before
    await world.restart("context")
    assert await seen() == before


async def test_a_revision_can_take_words_from_the_family(world):
    await world.store(said("Ines", "The code is 1234.", id="code", scope="family"))
    assert await world.search("code", scope="family")

    await world.store({"id": "code", "text": "The code is 7731.", "scope": "private"})

    assert await world.search("code", scope="family") == []
    assert "7731" in (await best(world, "code"))["text"]


async def test_an_hour_a_day_of_the_month_or_the_last_words_can_be_asked_for(world):
    await world.store(
        said("Noor Haddad", "The car is at the station.", "2026-02-27T08:10"),
        said("Noor Haddad", "Falafel again.", "2026-03-01T13:00"),
        said("Noor Haddad", "Lights out.", "2026-03-01T20:05"),
        said("Ines", "The train is at 8 pm, so we should really leave early.", "2026-03-02T08:00"),
    )

    for question, word in {
        "What did I say at 8 am on Friday?": "station",
        "What did I say at 8 pm?": "Lights",
        "What did we talk about at lunchtime yesterday?": "Falafel",
        "What did I talk about on the 27th?": "station",
        "What was the last thing I said?": "Lights",
        "What did Ines just say?": "train",
        "What was said about the train at 8 pm?": "train",
    }.items():
        found = await best(world, question)
        assert (word in found["text"], found["confidence"] >= 0.8) == (True, True), question


async def test_my_day_opens_with_my_own_words(world):
    await world.store(
        said("Ines", "The boiler man came round at last.", "2026-03-01T10:00"),
        said("Noor Haddad", "I took the ferry over.", "2026-03-01T10:01"),
    )

    assert "ferry" in (await best(world, "What did I do yesterday?"))["text"]


async def test_the_third_is_a_date_and_an_opening_mark_makes_no_name(world):
    await world.store(
        said("Ines", "The invoice is due on the third"),
        said("Wren", "I'll send the contract tomorrow", "2026-02-20T10:01"),
        said("José", "La contraseña del garaje es 5521", "2026-02-21T10:00"),
    )

    assert "invoice" in (await best(world, "When is the invoice due?"))["text"]
    assert (await best(world, "¿Cuál es la contraseña del garaje?"))["confidence"] >= 0.8


async def test_in_a_language_the_model_cannot_read_only_the_very_words_are_sure(world):
    await world.store(said("Olga", "Механик просит четыреста за тормоза."))

    assert (await best(world, "Когда истекает мой паспорт?"))["confidence"] < 0.8
    assert (await best(world, "Механик просит за тормоза?"))["confidence"] >= 0.8
