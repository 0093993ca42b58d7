"""Which later statements replace earlier ones. One memory holds them all, as a life would."""

from datetime import UTC, datetime, timedelta

import numpy as np

# A question, what was said, and what was said days later. A slash divides turns.
CHANGED = [
    (
        "When is the dentist?",
        "Your dentist thing is Tuesday at four, don't forget",
        "The dentist's office rang/They've pushed it to Friday at ten",
    ),
    (
        "Where is the spare key?",
        "I put the spare key under the blue flowerpot",
        "The spare key's in the shed now, on the hook",
    ),
    (
        "How much is the rent?",
        "Rent is nine hundred a month including water",
        "From April the rent goes up to nine fifty",
    ),
    ("Where is the ladder?", "I left the ladder behind the garage", "The ladder is in the loft"),
    ("Where does Wren live?", "Wren lives in Porto, near the river", "Wren has moved to Lisbon"),
    (
        "Which hotel are we staying at in Rome?",
        "For Rome I reserved the Hotel Aurora",
        "Rome update, they cancelled on us/I got us into the Villa Celeste instead",
    ),
    (
        "How much will the roof repair cost?",
        "For the roof you're looking at about two thousand",
        "We found rot in the beams under the roof/So the revised figure is three thousand",
    ),
    (
        "When is book club?",
        "Book club is on the twelfth",
        "Book club has moved from the twelfth to the nineteenth",
    ),
    (
        "How many guests are coming to the wedding?",
        "How many guests for the wedding?/Eighty",
        "We're up to ninety five wedding guests now",
    ),
    (
        "What colour are we painting the hall?",
        "We're painting the hall green",
        "I changed my mind about the hall, we'll paint it yellow",
    ),
]
UNCHANGED = [
    ("Who is my vet?", "My vet is Dr Voss", "The vet appointment got moved to Wednesday"),
    ("How much is the parking?", "Parking is four pounds an hour", "I got a parking fine, sixty"),
    ("How many chairs do we have?", "We have six chairs", "I moved two chairs to the garden"),
    (
        "When is the library open?",
        "The library is open from nine on weekdays",
        "The pool has changed its hours, it opens at seven",
    ),
    (
        "When is the plumber coming?",
        "The plumber is coming on Thursday at nine",
        "The electrician has moved to Monday at two",
    ),
    (
        "When is Zara's swimming lesson?",
        "Zara's swimming lesson is Monday at five",
        "Zara's violin lesson has moved to Thursday at six",
    ),
    (
        "Where is the passport?",
        "The passport is in the top drawer",
        "I need to renew the passport now, it's nearly expired",
    ),
    (
        "What instrument does Ines play?",
        "I play the cello, mostly on my own",
        "I actually played the cello at a friend's party, it was lovely",
    ),
    (
        "When does the bin go out?",
        "The bin goes out on Tuesday night",
        "I moved the bin on Sunday, it was blocking the gate",
    ),
    (
        "Where does Omar live?",
        "Omar lives in Ghent, near the river.",
        "I don't hear much from Omar in Ghent now.",
    ),
]


def conversation(turns, days_ago, number=0):
    start = datetime(2026, 3, 1, 14, tzinfo=UTC) - timedelta(days_ago, hours=number)
    return [
        {
            "speaker": "Ines",
            "text": text,
            "said_at": (start + timedelta(seconds=place)).isoformat(),
            "conversation": f"{days_ago} {number}",
        }
        for place, text in enumerate(turns.split("/"))
    ]


async def first_and_replaced(world, question):
    found = (await world.search(question))[0]
    return found["text"], (found["replaces"] or {}).get("text")


async def test_a_change_is_told_from_a_repeat_or_another_matter(world):
    await world.start("context")
    for number, (_, old, new) in enumerate(CHANGED + UNCHANGED):
        await world.store(*conversation(old, 14, number), *conversation(new, 3, number))

    for question, old, new in CHANGED:
        expected = new.split("/")[-1], old.split("/")[-1]
        assert await first_and_replaced(world, question) == expected
    for question, _, _ in UNCHANGED:
        assert (await first_and_replaced(world, question))[1] is None, question


async def test_of_several_changes_the_last_replaces_the_one_before(world):
    said = ["The gate code is 4417.", "The gate code is now 9082.", "New gate code is 5150."]
    await world.start("context")
    for days_ago, text in zip((20, 10, 2), said, strict=True):
        await world.store(*conversation(text, days_ago))

    assert await first_and_replaced(world, "What is the gate code?") == (said[2], said[1])


async def test_each_speakers_own_thing_is_another_thing(world):
    await world.start("context")
    await world.store(
        conversation("My bike is at the station", 9)[0] | {"speaker": "Milo"},
        *conversation("My bike is at the office", 2),
    )

    assert (await first_and_replaced(world, "Where is the bike?"))[1] is None


async def test_a_reranker_does_not_bury_a_correction(world, monkeypatch):
    class Reranker:
        def judge(self, question, passages):
            return np.array([100.0 * ("Thursday" in passage) for passage in passages], np.float32)

    monkeypatch.setattr("annie.context.service.configured_reranker", lambda _: Reranker())
    old, new = "The plumber comes on Thursday.", "The plumber has moved to Monday."
    await world.start("context")
    await world.store(*conversation(old, 9), *conversation(new, 2))

    assert await first_and_replaced(world, "When does the plumber come?") == (new, old)
