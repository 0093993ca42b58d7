"""All speech here is invented."""

import asyncio
import json
from importlib.resources import files

from annie import Annie
from tests.support.findings import (
    ME,
    claim,
    entities,
    firm,
    get,
    hear,
    person,
    place,
    turn,
    unnamed,
)

IVO, LUPO = person("Ivo"), place("Lupo")
SPEECH = [
    turn("My colleague Ivo rang", claim(ME, "colleague", IVO), id="colleague"),
    turn("Ivo raved about a restaurant, Lupo", claim(IVO, "recommended", LUPO), id="tip"),
    turn("Lena married Ivo", claim(person("Lena"), "spouse", IVO), id="wife", scope="family"),
    turn("My colleague Otto", claim(ME, "colleague", person("Otto"))),
    turn("Otto's wife Pia", claim(person("Otto"), "spouse", person("Pia"))),
    turn("Otto liked that film", claim(person("Otto"), "recommended", "the film")),
    turn("My sister is at Acme", claim(unnamed("my sister"), "works_at", firm("Acme"))),
    turn("She has joined Birch", claim(unnamed("my sister"), "works_at", firm("Birch")), day=1),
    turn("Pia can't have nuts", claim(person("Pia"), "allergic_to", "tree nuts")),
    turn("Pia's mum Ute", claim(person("Pia"), "mother", person("Ute"))),
]
CROSSING = "Who is the wife of the colleague who recommended the restaurant?"
SURE = {
    CROSSING: "Lena is married to Ivo. Ivo recommended Lupo. Ivo is a colleague of yours.",
    "where does my sister work": "Your sister works at Birch.",
    "Where did my sister use to work?": (
        "No longer so, since 3 March 2026: Your sister works at Acme."
    ),
    "Who works at Birch?": "Your sister works at Birch.",
    "Who's Otto's wife's mother?": "Ute is Pia's mother. Otto is married to Pia.",
    "Who is allergic to nuts?": "Pia is allergic to tree nuts.",
    "What is Pea allergic to?": None,
    "Which restaurant did Ivo recommend?": "Ivo recommended Lupo.",
    "Who is Ute's child?": "Ute is Pia's mother.",
    "Who is Ute's son?": None,
    "Who works at Acme?": None,
    "Who is my sister?": None,
    "Where is Otto's wife?": None,
    "Where does my brother work?": None,
    "Where does Ivo's sister work?": None,
    "Who does my sister work with?": None,
    "When does my sister work?": None,
    "Where does my sister work on Fridays?": None,
    "When did Ivo recommend Lupo?": None,
    "Which dentist did Ivo recommend?": None,
    "Who is the wife of the neighbour who recommended the restaurant?": None,
}


async def test_only_a_question_that_the_path_accounts_for_has_a_sure_answer(world):
    await world.start("context")
    await hear(world, *SPEECH)

    async def sure(question, **query):
        answer = (await get(world, "search", q=question, **query))["answer"]
        return answer["text"] if answer and answer["sure"] else None

    assert {question: await sure(question) for question in SURE} == SURE
    assert await sure("Who is Ivo's wife?", scope="family") == "Lena is married to Ivo."
    assert (await get(world, "search", q=CROSSING, scope="family"))["facts"] == []
    related = (await get(world, "search", q="Pia's allergies"))["facts"]
    assert [fact["value"] for fact in related] == ["tree nuts"]


async def test_chat_cites_every_step_and_says_what_she_knows(world):
    await world.start("context", "kernel")
    await hear(world, *SPEECH)

    answer = await world.chat(CROSSING)

    assert answer["reply"].splitlines()[0] == SURE[CROSSING]
    assert [cited["id"] for cited in answer["citations"]] == ["wife", "tip", "colleague"]
    assert answer["confidence"] == "sure"
    assert len((await world.chat("What do you know about Ivo?"))["citations"]) == 3
    shared = await world.chat("What do you know about Ivo?", origin="family")
    assert [cited["id"] for cited in shared["citations"]] == ["wife"]
    await world.chat("Lena and Pia are the same person")
    assert (await entities(world))["Pia"]["aliases"] == ["Lena"]
    await world.chat("Lena and Pia are different people")
    assert {"Lena", "Pia"} <= (await entities(world)).keys()


async def test_a_model_is_given_the_facts_of_the_invented_profile(world, model):
    await world.start("context", "kernel")

    def seed():
        with Annie(world.home) as annie:
            annie.seed_profile((files("annie.cli.demo") / "profile.txt").read_text(), invented=True)
            return list(annie.entities())

    assert len(await asyncio.to_thread(seed)) > 5
    answer = await world.chat(CROSSING)

    assert "Caspian Holt is married to Ilse Holt." in json.dumps(model.requests[-1])
    assert answer["citations"][0]["quote"] == "wife: Ilse Holt (invented)"
