import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annie.core.home import pairing_code
from annie.core.vitals import read_vitals
from annie.telegram.parts import split_message
from tests.support.model_server import says
from tests.support.sound import hiss, recording
from tests.support.telegram_server import OWNER
from tests.support.world import eventually

QUESTION = "Where is the spare key?"
ANSWER = "Ines, today at 09:00: “The spare key is under the blue flowerpot.”"


@pytest.fixture
async def paired(world, telegram):
    world.configure(telegram_owner=OWNER)
    await world.start("context", "kernel", "telegram")
    await world.store({"text": "The spare key is under the blue flowerpot.", "speaker": "Ines"})


async def replies(telegram, count):
    await eventually(lambda: len(telegram.sent) >= count)
    return telegram.texts()


async def test_the_code_pairs_one_account_once_and_strangers_get_nothing(world, telegram):
    await world.start("context", "kernel", "telegram")
    code = pairing_code(world.home)
    telegram.receive("/start WRONGCODE1", sender=666)
    telegram.receive(code, sender=666, chat_type="group")
    telegram.receive(f"/start {code.lower()}")
    telegram.receive(f"/start {code}", sender=666)
    telegram.receive("A stranger's statement.", sender=666)
    await replies(telegram, 1)
    await world.restart("telegram")
    telegram.receive("In a group, even the owner is not answered.", chat_type="group")
    telegram.receive("The bins go out on Monday.")

    paired, noted = await replies(telegram, 2)

    assert (paired[:6], noted[:5]) == ("Paired", "Noted")
    assert {message["chat_id"] for message in telegram.sent} == {str(OWNER)}
    assert await world.texts() == ["The bins go out on Monday."]


async def test_a_voice_note_is_answered(world, telegram, paired):
    await world.start("voice")
    telegram.receive_voice(recording("question"))
    telegram.receive_voice(hiss(1))
    telegram.receive_voice(b"", file_size=30_000_000)
    telegram.receive(location={"latitude": 1, "longitude": 2})

    answer, unreadable, too_large, other = await replies(telegram, 4)

    assert answer == ANSWER
    assert ("not audio" in unreadable, "20 MB" in too_large, "can't open" in other) == (True,) * 3


async def test_an_update_delivered_again_after_a_restart_is_answered_once(world, telegram, paired):
    update = telegram.receive("The bins go out on Monday.")
    await replies(telegram, 1)
    await eventually(lambda: world.sql("SELECT 1 FROM telegram.inbox WHERE done"))
    await world.stop("telegram")
    telegram.unconfirmed = [update]
    telegram.receive(QUESTION)
    await world.start("telegram")

    assert await replies(telegram, 2) == ["Noted. I'll remember that.", ANSWER]
    assert (await world.texts()).count("The bins go out on Monday.") == 1


async def test_an_update_is_not_confirmed_until_it_is_stored(world, telegram, paired):
    await world.sql("ALTER TABLE telegram.inbox RENAME TO away")
    telegram.receive(QUESTION)
    polls = telegram.calls.count("getUpdates")
    await eventually(lambda: telegram.calls.count("getUpdates") > polls + 2)
    assert len(telegram.unconfirmed) == 1

    await world.sql("ALTER TABLE telegram.away RENAME TO inbox")

    assert await replies(telegram, 1) == [ANSWER]


async def test_a_confirmed_update_outlives_the_kernel_and_a_failed_send(world, telegram, paired):
    await world.stop("kernel")
    telegram.faults["sendMessage"] = [502] * 1000
    telegram.receive(QUESTION)
    await eventually(lambda: not telegram.unconfirmed)
    await world.restart("telegram")
    await world.start("kernel")
    await eventually(lambda: "sendMessage" in telegram.calls)
    await world.stop("telegram", "kernel")

    telegram.faults.clear()
    await world.start("telegram")

    assert await replies(telegram, 1) == [ANSWER]


async def test_a_long_reply_arrives_whole_through_faults_and_as_plain_text(
    world, telegram, model, paired
):
    reply = "🎉" * 3000 + "\n```\n" + "x = a_b * 2 < 3 & [x\n" * 250 + "```"
    model.script = [says(reply)]
    telegram.faults["sendMessage"] = [429, None, 502]
    telegram.receive(QUESTION)

    await eventually(lambda: telegram.sent and ANSWER in telegram.texts()[-1])

    assert "".join(telegram.texts()) == f"{reply}\n\n{ANSWER}"
    assert not any("parse_mode" in message for message in telegram.sent)
    assert json.loads(telegram.sent[0]["link_preview_options"]) == {"is_disabled": True}


async def test_polling_outlasts_conflicts_and_health_tells_of_them(world, telegram, paired):
    def vitals():
        return read_vitals(world.home, "telegram", os.getpid(), world.clock)

    await eventually(lambda: "getUpdates" in telegram.calls)
    telegram.faults["getUpdates"] = [409] * 10
    await eventually(lambda: len(telegram.faults["getUpdates"]) < 9)
    world.clock.advance(minutes=5)
    deaf = await eventually(vitals)
    assert (deaf.healthy, deaf.note) == (
        False,
        "another program is polling with this bot's token; last good poll 300 s ago",
    )

    telegram.faults.clear()
    telegram.receive(QUESTION)
    assert len(await replies(telegram, 1)) == 1


async def test_an_edit_runs_nothing_and_a_forward_is_someone_elses_words(world, telegram, paired):
    telegram.receive("An edited statement.", kind="edited_message")
    origin = {"type": "hidden_user", "sender_user_name": "Someone", "date": 1_772_500_000}
    telegram.receive("I owe you nothing.", forward_origin=origin)

    assert len(await replies(telegram, 1)) == 1
    forward = (await world.segments())[-1]
    assert (forward["speaker"], forward["said_at"]) == ("Someone", "2026-03-03T06:36:40+05:30")
    stored = (await world.segments())[1:]
    assert [(s["text"], s["origin"], s["is_owner"]) for s in stored] == [
        ("I owe you nothing.", "outside", False)
    ]


async def test_a_message_that_waited_keeps_the_time_it_was_written(world, telegram, paired):
    telegram.receive("I took the tablet just now.", date=1_772_422_200 - 20 * 3600)

    await replies(telegram, 1)

    assert (await world.segments())[0]["said_at"] == "2026-03-01T13:00:00+05:30"


async def test_ids_that_restart_lower_are_still_heard(world, telegram, paired):
    telegram.next_id = 900_000
    telegram.receive(QUESTION)
    await replies(telegram, 1)
    polls = telegram.calls.count("getUpdates")
    await eventually(lambda: telegram.calls.count("getUpdates") > polls + 2)

    telegram.next_id = 7
    telegram.receive(QUESTION)

    assert await replies(telegram, 2) == [ANSWER, ANSWER]


@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "🎉", "word ", "line\n", "é"]), st.integers(1, 5000)),
        max_size=5,
    )
)
def test_splitting_drops_no_text_and_fits_the_limit(runs):
    text = "".join(piece * count for piece, count in runs)

    parts = split_message(text)

    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(0 < len(part.encode("utf-16-le")) <= 8192 for part in parts)
