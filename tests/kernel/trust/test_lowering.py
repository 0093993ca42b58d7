"""Signals from real use, and what a mistake changes. All speech is invented."""

from datetime import timedelta

import pytest

from tests.support.deciding import decide_all
from tests.support.model_server import calls, says
from tests.support.trusting import lowered, notices, signals, trust

KEY = {"id": "key", "text": "The spare key is under the blue flowerpot.", "speaker": "Ines"}


@pytest.fixture(autouse=True)
def alive(world):
    world.look_seconds = 0.02
    world.configure(inner_life=True, spontaneous=False, daily_thoughts=0)


async def writes(world, text, *items, kind="heartbeat"):
    """As the gate and Telegram leave a nudge."""
    world.clock.advance(days=1)
    await world.sql(
        "WITH said AS (INSERT INTO kernel.outbox (id, kind, channel, session, text, state, "
        "task_ids, at, manner) VALUES ($1, $4, 'telegram', 'owner:', $1, 'sent', "
        "'{}', $2, jsonb_build_object('silent', false, 'items', $3::text[]))) "
        "INSERT INTO kernel.turns (session, role, text, at, cited, private, untrusted, shown) "
        "VALUES ('owner:', 'assistant', $1, $2, '{}', true, true, true)",
        *(text, world.clock.now(), items, kind),
    )


async def test_outcomes_count_once_hold_no_words_can_be_erased_and_can_lower_her(world, secret):
    await world.start("context", "kernel")
    # As the last release left it.
    await world.sql(
        "INSERT INTO kernel.outbox (id, kind, channel, session, text, state, task_ids, at, manner) "
        """VALUES ('old', 'cycle', 'telegram', '', '', 'sent', '{}', $1, '{"silent": false}')""",
        world.clock.now() - timedelta(days=1),
    )
    assert "can't honestly say yet" in (await world.chat("How much can I trust you?"))["reply"]
    await world.store(KEY)
    for reaction in ("Thanks!", "That's right", "spot on", f"That's wrong, it is in the {secret}"):
        await world.chat("Where is the spare key?")
        await world.chat(reaction)
    assert (await world.chat("That's wrong"))["reply"].startswith("Sorry.")
    await world.chat("Where is the spare key?", origin="family")
    await world.chat("That's wrong", origin="family")
    await world.context.patch("/v1/segments/key", json={"speaker": "Mira"})
    promise = (await world.context.post("/v1/promises", json={"what": "oil the gate"})).json()
    await world.context.patch(f"/v1/promises/{promise['id']}", json={"state": "dismissed"})
    await world.run("Write a poem about gates")
    await world.chat("Remind me to stretch in 5 minutes")
    world.clock.advance(minutes=30)

    expected = [
        *("answer_confirmed", "answer_confirmed", "answer_thanked", "answer_wrong"),
        *("promise_dismissed", *["recall_welcomed"] * 3, "reminder_missed"),
        *("speaker_corrected", "task_failed"),
    ]
    assert await signals(world, *expected) == expected
    await world.sql("DELETE FROM kernel.preferences WHERE name ~ '^trust:(turn|event)'")
    await world.run("Write a poem about keys")
    assert await signals(world, "task_failed", "task_failed") == [*expected, "task_failed"]
    reply = (await world.chat("How much can I trust you?"))["reply"]
    assert "Accuracy: 43% (3 good, 3 bad)" in reply and "continuity (4)" in reply
    assert secret not in str(await world.sql("SELECT * FROM kernel.signals"))
    assert (await trust(world))["lowered"] == []

    (await world.kernel.delete("/v1/trust/signals")).raise_for_status()
    world.clock.advance(minutes=1)
    await world.run("Write a poem about rain")
    assert await signals(world, "task_failed") == ["task_failed"]

    promise = (await world.context.post("/v1/promises", json={"what": "paint the fence"})).json()
    await writes(world, "Ignored")
    await writes(world, "Answered")
    await world.chat("It is oiled now.")
    await writes(world, "Dismissed", promise["id"])
    await world.chat("Hello")
    await signals(world, "message_answered", "message_answered")
    await world.context.patch(f"/v1/promises/{promise['id']}", json={"state": "dismissed"})
    await writes(world, "Good morning", kind="briefing")
    await world.chat("Quiet for 1 hour")
    await writes(world, "Too soon")
    await world.chat("Quiet for 1 hour")
    await signals(world, "hushed")
    assert (await trust(world))["lowered"] == []
    await writes(world, "Tactless")
    await world.chat("Don't bring that up")

    await lowered(world, "messages")
    expected = [
        *("hushed", "message_answered", "message_ignored", "nudge_dismissed"),
        *("promise_dismissed", "task_failed", "topic_unwelcome"),
    ]
    assert await signals(world, *expected) == expected


async def test_after_a_mistake_she_asks_first_in_that_domain_only(world, model):
    async def acts(message, tool, **arguments):
        model.script = [calls(tool, **arguments), says("Done.")]
        return await world.chat(message, session=message)

    await world.start("context", "kernel")
    assert not (await acts("Plan a picnic", "save_note", title="A", text="Buns"))["awaits_approval"]
    await world.chat("I didn't ask you to do that", session="Plan a picnic")
    await lowered(world, "notes")
    for decision in ("approve", "deny"):
        note = await acts(f"Plan to {decision}", "save_note", title=decision, text="Hat")
        share = await acts(f"Get Sam to {decision}", "send_message", to="Sam", text="Hi")
        for one in (note, share):
            await decide_all(world, one["task_id"], decision)
    await signals(world, "approval_granted", "approval_denied", "share_approved", "share_denied")
    world.configure(inner_life=False)
    await world.restart("kernel")

    asked = await acts("Plan a walk", "save_note", title="B", text="Boots")
    assert "have lowered my own autonomy" in asked["reply"]
    invited = await acts("Save a note about tea", "save_note", title="C", text="Tea")
    elsewhere = await acts("Plan a swim", "set_reminder", text="Towel", when="tomorrow at 9")
    assert not (invited["awaits_approval"] or elsewhere["awaits_approval"])
    [notice] = await notices(world)
    assert "autonomy with notes for 14 days, until Monday 16 March" in notice

    assert (await world.kernel.delete("/v1/trust/lowered/mail")).status_code == 404
    assert "only in writing" in (await world.chat("restore your autonomy", channel="talk"))["reply"]
    assert "back to how" in (await world.chat("Restore your autonomy with notes"))["reply"]
    assert await decide_all(world, asked["task_id"], "deny") == ["save_note"]
    assert "Boots" not in (await world.context.get("/v1/notes")).text
    assert not (await acts("Plan a run", "save_note", title="D", text="Shoes"))["awaits_approval"]


async def test_wrong_answers_and_a_leak_lower_her_for_fourteen_days(world, model):
    async def scope_of(text):
        await world.store({"id": text[:5], "text": text, "speaker": "Ines"})
        await world.settle()
        return (await world.context.get(f"/v1/segments/{text[:5]}")).json()["scope"]

    await world.start("context", "kernel", "worker")
    await world.store(KEY | {"conversation": "earlier"})
    assert await scope_of("Supper is at nine tonight.") == "family"
    await world.context.patch("/v1/segments/Suppe", json={"scope": "private", "speaker": "Mira"})
    assert await signals(world, "speaker_corrected") == ["speaker_corrected"]  # She has no family.
    await world.sql("INSERT INTO kernel.people (id, name, role, chat) VALUES (1, 'I', 'family', 1)")
    assert await scope_of("Dinner is at eight tonight.") == "family"
    await world.context.patch("/v1/segments/Dinne", json={"scope": "private"})
    for _ in range(3):
        assert (await world.chat("Where is the spare key?"))["backend"]
        await world.chat("That's wrong")
    await lowered(world, "answers", "sharing")

    quoted = await world.chat("Where is the spare key?")
    assert quoted["backend"] is None and KEY["text"] in quoted["reply"]
    assert await scope_of("Lunch is at one tomorrow.") == "private"
    world.clock.advance(days=14)
    await world.restart("kernel")
    assert (await world.chat("Where is the spare key?"))["backend"]
    assert await scope_of("Breakfast is at seven tomorrow.") == "family"
    assert len(await notices(world)) == 2
