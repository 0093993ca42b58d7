import asyncio
import json

import pytest
from fastapi import FastAPI
from fastapi.responses import StreamingResponse

from tests.support.chats import PICTURE, all_sent, arrives, say, unprompted
from tests.support.model_server import Reply, says
from tests.support.telegram_server import OWNER, labels, words
from tests.support.world import eventually

QUESTION = "Where is the spare key?"
ANSWER = "Ines, today at 09:00: “The spare key is under the blue flowerpot.”"


@pytest.fixture
async def hesitant(world):
    """A model that writes each piece put in the queue, until it is given None."""
    app, pieces = FastAPI(), asyncio.Queue()

    async def chunks():
        while (piece := await pieces.get()) is not None:
            choice = {"index": 0, "delta": {"content": piece}}
            yield f"data: {json.dumps({'choices': [choice]})}\n\n"
        yield f"data: {json.dumps({'choices': [{'delta': {}, 'finish_reason': 'stop'}]})}\n\n"

    app.get("/v1/models")(lambda: {"data": [{"id": "slow"}]})
    app.post("/v1/chat/completions")(
        lambda: StreamingResponse(chunks(), media_type="text/event-stream")
    )
    world.configure(llm_url=f"{await world.serve(app)}/v1", llm_model="slow")
    yield pieces
    pieces.put_nowait(None)


async def test_a_reply_grows_in_one_message_even_across_a_restart(
    world, telegram, hesitant, paired
):
    telegram.burst = 1
    telegram.receive(QUESTION)
    hesitant.put_nowait("It is under")
    await arrives(telegram, "It is under …")
    for piece in (" the", " **blue**"):
        hesitant.put_nowait(piece)
    await arrives(telegram, "It is under the blue …")
    await eventually(lambda: telegram.calls.count("sendChatAction") > 1)
    assert (telegram.calls.count("editMessageText"), telegram.throttled) == (1, 0)

    await world.restart("telegram")
    for piece in (" pot.", None):
        hesitant.put_nowait(piece)
    await all_sent(world, telegram)

    assert telegram.texts() == [f"It is under the blue pot.\n\n{ANSWER}"]
    assert json.loads(telegram.sent[0]["entities"]) == [{"type": "bold", "offset": 16, "length": 4}]


async def test_a_long_reply_arrives_whole_through_faults(world, telegram, model, paired):
    code = "x = a_b * 2 < 3 & [x\n" * 250
    model.script = [says("🎉" * 3000 + f"\n```\n{code}```"), says("**Bold** claims")]
    telegram.faults["sendMessage"] = [429, None, 502]
    telegram.receive(QUESTION)
    await arrives(telegram, ANSWER)

    assert "".join(telegram.texts()) == "🎉" * 3000 + f"\n{code}\n{ANSWER}"
    styles = [[one["type"] for one in json.loads(m.get("entities", "[]"))] for m in telegram.sent]
    assert styles == [[], ["pre"], ["pre"]]
    assert json.loads(telegram.sent[0]["link_preview_options"]) == {"is_disabled": True}

    telegram.faults["sendMessage"] = [400]
    assert await say(telegram, QUESTION) == f"Bold claims\n\n{ANSWER}"
    assert json.loads(telegram.sent[-1].get("entities", "[]")) == []


async def test_an_unprompted_message_keeps_its_manner_and_its_words(world, telegram, paired):
    telegram.burst = 3
    telegram.faults["sendPhoto"] = [None, None, 400]
    button = {"label": "More", "says": "today"}
    await unprompted(
        world,
        {"text": "A *short* one.", "picture": PICTURE, "silent": True, "buttons": [button]},
        {"text": "Long. " * 200, "picture": PICTURE},
        {"text": "Its picture is refused.", "picture": PICTURE},
        {"text": "Voice is down.", "spoken": True},
    )
    await arrives(telegram, "Voice is down.")

    assert [(words(one), "photo" in one) for one in telegram.sent] == [
        ("A *short* one.", True),
        ("", True),
        ("Long. " * 200, False),
        ("Its picture is refused.", False),
        ("Voice is down.", False),
    ]
    assert [one["disable_notification"] for one in telegram.sent[:2]] == ["true", "false"]
    assert labels(telegram.sent[0]) == [["More"]]


async def test_undelivered_words_do_not_outlive_a_forgetting(world, telegram, paired):
    [key] = await world.segments()
    telegram.faults["sendMessage"] = [502] * 1000
    telegram.receive(QUESTION)
    await eventually(lambda: "sendMessage" in telegram.calls)
    await unprompted(
        world, {"text": "A hint: pots.", "cited": [key["id"]]}, {"text": "Other news."}
    )
    await eventually(lambda: world.sql("SELECT FROM telegram.inbox WHERE reply = 'Other news.'"))

    (await world.context.delete(f"/v1/segments/{key['id']}")).raise_for_status()
    await eventually(
        lambda: world.sql("SELECT FROM telegram.inbox HAVING count(*) FILTER (WHERE done) = 2")
    )

    assert "pot" not in str([tuple(row) for row in await world.sql("SELECT * FROM telegram.inbox")])
    telegram.faults.clear()
    await all_sent(world, telegram)
    assert [text[:9] for text in telegram.texts()] == ["Other new", "I dropped"]


async def test_a_reminder_does_not_wait_behind_a_slow_answer(world, telegram, model):
    world.configure(telegram_owner=OWNER)
    await world.start("context", "kernel", "telegram")
    await say(telegram, "Remind me in 2 minutes to stir the soup")
    model.script = [Reply(("At last.",), blocks=True)]
    telegram.receive("Write me a poem")
    await eventually(lambda: model.requests)

    world.clock.advance(minutes=2)

    await arrives(telegram, "Reminder: stir the soup")
    assert not any("At last" in text for text in telegram.texts())


async def test_a_broken_letter_holds_up_no_other_and_an_album_gets_one_reply(
    world, telegram, paired, monkeypatch
):
    monkeypatch.setattr("annie.telegram.attachments.NewSegment", None)
    telegram.receive(location={"latitude": 1, "longitude": 2})
    for _ in range(3):
        telegram.receive(photo=[telegram.file(PICTURE, width=9, height=9)], media_group_id="7")
    telegram.receive(QUESTION)
    await arrives(telegram, ANSWER)

    assert [text[:11] for text in telegram.texts()] == ["Something w", "I can't see", ANSWER[:11]]


async def test_a_draft_is_taken_back_if_no_reply_follows_it(world, telegram, paired):
    await say(telegram, QUESTION)
    await all_sent(world, telegram)
    await world.sql("UPDATE telegram.inbox SET done = false, reply = '', draft_id = 1")

    telegram.receive("/help")
    await arrives(telegram, "I'm Annie")

    assert ANSWER not in telegram.texts()
