import pytest

from annie.telegram.commands import read_command
from tests.support.chats import all_sent, arrives, next_message, say, unprompted
from tests.support.telegram_server import labels, words
from tests.support.world import eventually


@pytest.mark.parametrize(
    ("typed", "owners", "familys"),
    [
        ("/Today@some_bot please", "/today", None),
        ("/find  blue\npot", "/find blue\npot", None),
        ("/forget", "/forget that", None),
        ("/quiet@some_bot 2h", "/quiet 2h", None),
        ("/list", "/grocery list", "/grocery list"),
        ("/help", None, None),
        ("/approve", None, None),
    ],
)
def test_a_command_is_passed_on_only_for_those_who_have_it(typed, owners, familys):
    command = read_command(typed)

    assert [command.for_kernel(is_owners=is_owners) for is_owners in (True, False)] == [
        owners,
        familys,
    ]


async def test_each_command_of_the_menu_answers_and_none_is_remembered(world, telegram, paired):
    await world.store({"text": "The *boiler* man comes at noon.", "speaker": "Tomas"})
    expected = {
        "/today": "Nothing is due today.",
        "/promises@invented_annie_bot": "There are no open promises.",
        "/tasks": "not working on anything",
        "/find boiler": "Tomas, today at 09:00: “The *boiler* man comes at noon.”",
        "/find zeppelins": "I've heard nothing like that.",
        "/find": "What shall I look for?",
        "/forget the spare key": "I would forget one thing",
        "/quiet 2h": "Quiet until today at 11:00.",
        "/quiet loudly": "I didn't understand that",
        "/quiet off": "Quiet is over.",
        "/pause 2h": "until today at 11:00",
        "/resume": "listening",
        "/cost": "I haven't used a language model",
        "/help": "/promises: Open promises",
        "/nonsense": "/promises: Open promises",
    }

    for command, reply in expected.items():
        assert reply.casefold() in (await say(telegram, command)).casefold()

    assert {command.split("@")[0].split()[0][1:] for command in expected} > set(
        telegram.menus[None]
    )
    assert len(telegram.menus[None]) == 10
    assert len(await world.texts()) == 2


async def test_cost_is_what_the_meter_counted(world, telegram, paired):
    await world.sql(
        "INSERT INTO kernel.usage VALUES ('2026-03-02', 'cloud', 1, 900, 100, 0.25), "
        "('2026-03-01', 'local', 4, 2000, 0, 0), ('2026-02-28', 'cloud', 9, 9, 9, 9)"
    )

    assert (await say(telegram, "/cost")).splitlines()[:2] == [
        "Today: $0.25 for 1 model call (1,000 tokens).",
        "This month: $0.25 for 5 model calls (3,000 tokens).",
    ]


async def add_promises(world, *things):
    for day, what in enumerate(things, 3):
        await world.context.post("/v1/promises", json={"what": what, "due": f"2026-03-0{day}"})
    return await world.promises()


async def test_a_tap_acts_on_its_promise_and_only_for_the_owner(world, telegram, paired):
    await add_promises(world, "oil the gate", "return the ladder", "post the form")
    listing = await next_message(telegram, lambda: telegram.receive("/promises"))
    assert labels(listing)[1] == ["2. Done", "2. Snooze", "2. Not a promise"]

    telegram.tap(listing, "1. Done", sender=666)
    for label, reply in [
        ("2. Done", "Marked as done: return the ladder."),
        ("3. Snooze", "Snoozed until tomorrow at 09:00: post the form."),
    ]:
        telegram.tap(listing, label)
        await arrives(telegram, reply)
        await all_sent(world, telegram)

    assert labels(listing) == [["1. Done", "1. Snooze", "1. Not a promise"]]
    assert len(telegram.answered_taps) == 3
    assert {one["what"] for one in await world.promises()} == {"oil the gate", "post the form"}


async def test_a_reply_means_the_items_of_the_message_that_it_answers(world, telegram, paired):
    gate, ladder = await add_promises(world, "oil the gate", "return the ladder")
    text = "Good morning.\n1. The ladder\n2. The gate"
    await unprompted(world, {"text": text, "items": [ladder["id"], gate["id"]]})
    briefing = await arrives(telegram, "Good morning")
    assert await say(telegram, "move the second to Friday") == "Moved: Oil the gate (due Friday)."
    await world.context.post("/v1/promises", json={"what": "pay the fine", "due": "2026-03-02"})
    assert "1. Pay the fine" in await say(telegram, "/promises")

    done = await next_message(telegram, lambda: telegram.reply_to(briefing, "the first is done"))

    assert words(done) == "Marked as done: return the ladder."


async def test_a_yes_to_an_old_offer_forgets_nothing(world, telegram, paired):
    offer = await next_message(telegram, lambda: telegram.receive("/forget the spare key"))
    await say(telegram, "/today")
    await next_message(telegram, lambda: telegram.reply_to(offer, "yes"))
    assert len(await world.texts()) == 1

    offer = await next_message(telegram, lambda: telegram.receive("/forget the spare key"))
    telegram.reply_to(offer, "yes")

    await eventually(lambda: telegram.texts()[-1].startswith("Forgotten"))
