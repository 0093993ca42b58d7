import os

from annie.core.home import pairing_code
from annie.core.vitals import read_vitals
from tests.support.telegram_server import OWNER
from tests.support.world import eventually

QUESTION = "Where is the spare key?"
ANSWER = "Ines, today at 09:00: “The spare key is under the blue flowerpot.”"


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
