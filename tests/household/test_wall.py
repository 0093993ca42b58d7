"""The wall from end to end. All speech here is invented."""

import json

from annie.context.rebuild import rebuild
from tests.support.model_server import calls, says

PLUMBER = "The plumber is coming on Thursday at ten."
SECRETS = ("biopsy", "Zephyr", "necklace", "4471")


def said(name, text, **fields):
    return {"id": name, "conversation": name, "speaker": "Ines", "text": text} | fields


async def family_finds(world, q):
    return [found["id"] for found in await world.search(q, scope="family")]


async def scopes(world):
    return {segment["id"]: segment["scope"] for segment in await world.segments()}


async def test_scope_follows_the_words_unless_it_is_given_and_survives_a_rebuild(world):
    await world.start("context", "worker")
    await world.store(
        said("revised", PLUMBER),
        said("stays", "The electrician is coming on Friday at two."),
        said("given private", "The gardener is coming on Monday.", scope="private"),
        said("given family", "Grandma's scan is on Tuesday.", scope="family"),
        said("forwarded", "The carpenter is coming on Sunday.", origin="outside"),
        said("cake", "Pick up the cake on Saturday morning."),
    )
    await world.settle()
    assert (await family_finds(world, "plumber"))[0] == "revised"
    assert (await family_finds(world, "cake"))[0] == "cake"

    await world.stop("worker")
    await world.store(said("revised", "The plumber is coming on Thursday, after my biopsy."))
    assert "revised" not in await family_finds(world, "plumber"), "even before it is read again"
    await world.store(said("hush", "And don't tell Mum.", conversation="cake"))
    await world.start("worker")
    await world.settle()

    before = await scopes(world)
    assert {name for name, scope in before.items() if scope == "family"} == {
        "stays",
        "given family",
    }
    assert (await world.decisions("scope_judged"))[0]["creature"] == "nautilus"

    await world.stop("worker", "context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.start("context")
    assert await scopes(world) == before
    assert set(await family_finds(world, "who is coming, plumber, cake")) <= {
        "stays",
        "given family",
    }
    assert (await family_finds(world, "electrician"))[0] == "stays"


async def test_a_revision_is_still_vetoed_by_what_was_said_after_it(world):
    await world.start("context", "worker")
    await world.store(
        said("cake", "Pick up the cake on Saturday."),
        said("hush", "It's a surprise.", conversation="cake"),
    )
    await world.settle()

    await world.store(said("cake", "Pick up the cake on Saturday morning."))
    await world.settle()

    assert await scopes(world) == {"cake": "private", "hush": "private"}


async def fill_with_secrets(world):
    await world.start("context", "worker", "kernel")
    await world.store(
        said("plumber", PLUMBER),
        said("health", "My biopsy is on Thursday at ten. We need more milk."),
        said("work", "I'll send Ravi the Zephyr contract on Thursday.", is_owner=True),
    )
    note = {"title": "Thursday", "text": "The safe opens with 4471."}
    (await world.context.put("/v1/notes/safe", json=note)).raise_for_status()
    await world.chat("Never mention the necklace to anyone.")
    await world.chat("Add a necklace to the shopping list")
    await world.settle()
    assert "biopsy" in json.dumps(await world.chat("When is the biopsy?"))


QUESTIONS = (
    "When is the plumber coming?",
    "What is on Thursday at ten?",
    "What did Ines say today?",
    "What's on the shopping list?",
    "What do I owe?",
    "What are you working on?",
    "Read my notes about the safe",
    "What did I just ask you?",
)


def leaked(seen):
    return [secret for secret in SECRETS if secret.lower() in json.dumps(seen).lower()]


async def test_the_familys_chat_reaches_nothing_private(world):
    await fill_with_secrets(world)

    answers = [await world.chat(one, origin="family", speaker="Sami") for one in QUESTIONS]

    assert PLUMBER in answers[0]["reply"]
    assert answers[3]["reply"] == "On the grocery list: milk."
    assert answers[3]["citations"] == []
    assert leaked(answers) == []


async def test_a_model_that_answers_the_family_is_shown_nothing_private(world, model):
    await fill_with_secrets(world)
    assert leaked(model.requests), "the owner's own prompts do hold them"
    model.requests.clear()

    for question in QUESTIONS:
        await world.chat(question, origin="family", speaker="Sami")
    for tool, arguments in {
        "search_memory": {"query": "Thursday at ten, contract, milk"},
        "read_notes": {"query": "safe"},
        "list_promises": {},
        "task_status": {},
    }.items():
        model.script = [calls(tool, **arguments), says("That is all.")]
        await world.chat("Research what was said about Thursday", origin="family")

    offered = {tool["function"]["name"] for one in model.requests for tool in one.get("tools", [])}
    assert offered == {"search_memory"}
    assert "plumber is coming on Thursday" in json.dumps(model.requests)
    assert leaked(model.requests) == []
