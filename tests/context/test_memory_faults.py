"""Faults that users of other memory products report, from speech to answer. All is invented."""

from tests.support.findings import entities, facts, get
from tests.support.model_server import says


def mine(text, minute):
    said_at = f"2026-03-01T09:{minute:02}"
    return {"text": text, "speaker": "Noor Haddad", "is_owner": True, "said_at": said_at}


async def test_a_repeated_fact_is_one_and_recalling_it_adds_nothing(world):
    await world.start("context", "worker", "kernel")
    wordings = [
        "I take my coffee black.",
        "I always have my coffee black.",
        "I prefer black coffee.",
    ]
    await world.store(*(mine(text, 10 * n) for n, text in enumerate(wordings)))
    await world.settle()
    before = await get(world, "facts", state="all")

    for _ in range(20):
        assert "black" in (await world.chat("How do I take my coffee?"))["reply"]
    await world.settle()

    assert [len(fact["sources"]) for fact in before["facts"]] == [3]
    assert await get(world, "facts", state="all") == before


async def test_annies_words_and_a_strangers_are_not_facts_about_the_owner(world, model):
    await world.start("context", "worker", "kernel")
    model.script = [says("You could go vegan. I am vegan.")]
    assert "vegan" in (await world.chat("What makes a good supper?"))["reply"]
    await world.store(
        {"text": "I'm moving to Ghent. I live in Ghent.", "speaker": "Speaker 2"},
        {"text": "I live in Ghent."},
        {"text": "I live in Turku.", "speaker": "Ivo"},
    )
    await world.settle()

    assert await facts(world) == {"Ivo lives in Turku": "current"}
    assert list(await entities(world, type="person")) == ["Ivo"]


async def test_only_the_same_subject_and_relation_is_outdated_whatever_arrives_last(world):
    await world.start("context", "worker", "kernel")
    await world.store(mine("I now work at Birch.", 40))
    await world.settle()
    await world.store(mine("I work at Acme.", 0), mine("Mira works at Acme.", 20))
    await world.settle()

    assert await facts(world) == {
        "Noor Haddad works at Birch": "current",
        "Mira works at Acme": "current",
        "Noor Haddad works at Acme": "outdated",
    }
    assert "Birch" in (await world.chat("Where do I work?"))["reply"].splitlines()[0]

    await world.chat("Mira works at Cedar.")
    await world.store(mine("Mira works at Acme.", 0) | {"said_at": "2026-03-03T09:00"})
    await world.settle()
    assert (await facts(world))["Mira works at Cedar"] == "current"
