import pytest

from annie.kernel.promises.references import described_by, pointed_at


async def test_promises_are_listed_and_managed_in_words_with_no_model(world):
    await world.start("context", "kernel", "worker")

    async def reply(message):
        return (await world.chat(message))["reply"]

    assert await reply("What do I owe?") == "You owe nothing that I know of."
    await world.store(
        {"text": "I'll send Mira the deck by Friday.", "is_owner": True},
        {"text": "I'll return your drill tomorrow.", "speaker": "Tomas"},
    )
    await world.settle()
    added = await reply("Add a promise to call Dad today")
    assert added == "Noted: Call Dad (due today)."

    owed = await world.chat("what do I owe")
    assert owed["reply"] == "You owe:\n1. Call Dad (due today)\n2. Send Mira the deck (due Friday)"
    assert owed["citations"][1]["quote"] == "I'll send Mira the deck by Friday."
    assert "Which one?" in await reply("Mark that as done")
    moved = await reply("Move the second to next Monday")
    assert moved == "Moved: Send Mira the deck (due Monday 9 March)."
    assert (
        await reply("Snooze it for two hours")
        == "Snoozed until today at 11:00: send Mira the deck."
    )
    assert await reply("Done with calling Dad") == "Marked as done: call Dad."
    assert await reply("Reopen calling Dad") == "Open again: call Dad."
    assert await reply("What's due by tomorrow?") == (
        "Due by tomorrow:\n1. Call Dad (due today)\n2. Tomas: return your drill (due tomorrow)"
    )
    assert await reply("Anything overdue?") == "No promise is overdue that I know of."
    assert (await reply("Mark 1 and 2 as done")).count("Marked as done") == 2
    assert await reply("Reopen number two") == "Open again: return your drill."
    for statement in ("Close the deck", "The deck is done", "New promise rings are in the shop"):
        assert not (await world.chat(statement))["citations"]
    assert await reply("Mark the piano as done") == "I know of no such open promise."
    assert "1. Tomas: return " in await reply("Who owes me?")
    assert (await reply("That's not a promise")).startswith("Dropped")
    assert await reply("The washing is done") == "Noted. I'll remember that."
    assert await reply("Cancel the promise about the piano") == "I know of no such open promise."

    states = {one["verb"]: one["state"] for one in await world.promises(state="all")}
    assert states == {"call": "kept", "send": "open", "return": "dismissed"}
    assert "deck" not in (await world.chat("What do I owe?", origin="family"))["reply"]
    [deck] = await world.promises()
    assert (await world.context.get(f"/v1/promises/{deck['id']}?scope=family")).status_code == 404


async def test_naming_a_voice_corrects_it_and_what_rests_on_it(world):
    await world.start("context", "kernel", "worker")
    await world.store(
        {"text": "I'll post the passport form on Thursday.", "speaker": "Speaker 1"},
        {"text": "I'll return your drill tomorrow.", "speaker": "Speaker 2"},
        {"text": "Lovely weather.", "speaker": "Speaker 1"},
    )
    await world.settle()

    await world.chat("Who will post the passport form?")
    assert "credited" not in (await world.chat("No, it was Paris"))["reply"]
    assert "credited" not in (await world.chat("Speaker 2 is loud"))["reply"]
    await world.chat("Who will post the passport form?")
    assert "credited all that Speaker 1 said" in (await world.chat("That was me"))["reply"]
    await world.chat("speaker 2 is tomas")
    await world.settle()

    speakers = [(one["speaker"], one["is_owner"]) for one in await world.segments()]
    assert speakers[:3] == [("Noor Haddad", True), ("Tomas", False), ("Noor Haddad", True)]
    promises = {one["verb"]: one for one in await world.promises()}
    assert promises["post"]["direction"] == "by_owner"
    assert (promises["return"]["direction"], promises["return"]["with"]) == ("to_owner", "Tomas")


@pytest.mark.parametrize(
    ("reference", "meant"),
    [
        ("the second", ["b"]),
        ("number three", ["c"]),
        ("1", ["a"]),
        ("the last one", ["c"]),
        ("the fifth one", []),
        ("0", []),
        ("1 2 and the last", ["a", "b", "c"]),
        ("1 and 7", []),
        ("them all", ["a", "b", "c"]),
        ("salt and pepper", None),
        ("the deck", None),
    ],
)
def test_a_reference_points_into_the_last_list(reference, meant):
    assert pointed_at(reference, ["a", "b", "c"]) == meant


def test_a_description_needs_all_its_telling_words():
    texts = {"a": "send Mira the deck", "b": "call Mira"}

    assert described_by("sending the decks", texts) == ["a"]
    assert described_by("the mira one", texts) == ["a", "b"]
    assert described_by("the", texts) == described_by("mira's car", texts) == []
