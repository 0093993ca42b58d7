import re

import pytest
from telegram import Message, User

from annie.telegram.group import is_about_the_list, is_addressed
from tests.support.chats import all_sent, arrives, join, next_message, say
from tests.support.telegram_server import BOT, GROUP, OWNER, words
from tests.support.world import eventually

MIRA, TOMAS, STRANGER = 501, 502, 666


@pytest.mark.parametrize(
    ("text", "concern"),
    [
        ("Annie, when is swimming?", "addressed"),
        ("when is swimming, Annie?", "addressed"),
        ("hi @Invented_Annie_Bot", "addressed"),
        ("/list", "addressed"),
        ("/list@another_bot", None),
        ("Annie's teacher rang", None),
        ("I saw Annie at the pool", None),
        ("We're out of milk", "list"),
        ("add limes to the list", "list"),
        ("We need to talk", None),
        ("We need milk. And I got my test results.", None),
        ("Is Tom on the list for the party?", None),
    ],
)
def test_what_in_the_group_is_for_her(text, concern):
    is_hers = is_addressed(Message(1, None, None, text=text), text, User(**BOT))

    assert ("addressed" if is_hers else "list" if is_about_the_list(text) else None) == concern


async def test_an_invitation_works_once_for_a_while_and_until_it_is_revoked(
    world, telegram, paired
):
    def code_in(reply):
        return re.search(r"https://t\.me/invented_annie_bot\?start=(\w+)", reply)[1]

    late = code_in(await say(telegram, "Invite Ravi as a contact"))
    world.clock.advance(hours=49)
    asked = await next_message(telegram, lambda: telegram.receive("invite mira"))
    code = code_in(words(await next_message(telegram, lambda: telegram.tap(asked, "Family"))))
    telegram.receive(f"/start {late}", sender=STRANGER)
    assert "whiteboard" in await say(telegram, f"/start {code}", MIRA)
    await arrives(telegram, "Mira has joined as family, from “Invented”.")
    telegram.receive(f"/start {code}", sender=STRANGER)
    telegram.receive("The stranger's own words.", sender=STRANGER)
    await join(world, telegram, "Tomas", "contact", TOMAS)
    telegram.receive("A contact's own words.", sender=TOMAS)
    assert await say(telegram, "List my contacts") == "Mira: family\nTomas: contact"
    assert "paired already" in await say(telegram, "invite MIRA as a contact")

    telegram.faults["sendMessage"] = [502] * 1000
    telegram.receive("/list", sender=MIRA)
    await eventually(lambda: len(telegram.faults["sendMessage"]) < 1000)
    assert (await world.chat("Revoke Mira"))["reply"].startswith("I've revoked Mira")
    telegram.receive("Her words after that.", sender=MIRA)
    await all_sent(world, telegram)

    assert [len(telegram.to(chat)) for chat in (MIRA, TOMAS, STRANGER)] == [1, 1, 0]
    assert len(await world.texts()) == 1
    assert await world.sql("SELECT FROM telegram.inbox WHERE chat = $1", STRANGER) == []


async def test_the_family_gets_the_familys_side_and_none_of_the_owners_powers(
    world, telegram, paired
):
    await join(world, telegram, "Mira", "family", MIRA)
    await world.store(
        {"text": "The plumber comes on Thursday at ten.", "speaker": "Ines", "scope": "family"}
    )

    assert "Thursday at ten" in await say(telegram, "When does the plumber come?", MIRA)
    assert "flowerpot" not in await say(telegram, "Where is the spare key?", MIRA)
    assert "whiteboard" in await say(telegram, "/find spare key", MIRA)
    assert "your own words" in await say(telegram, None, MIRA, document=telegram.file(b"Text."))
    for order in ("Invite Eve as family", "forget the plumber", "send this to Mira"):
        await say(telegram, order, MIRA)

    assert [one["name"] for one in await world.listed("people")] == ["Mira"]
    assert (
        await world.listed("approvals") == await world.sql("SELECT FROM kernel.forget_offers") == []
    )
    assert telegram.menus[MIRA] == ["list", "week", "help"]
    assert not await world.sql(
        "SELECT FROM kernel.turns WHERE session = 'owner:' AND role = 'user'"
    )


async def test_in_the_group_she_speaks_only_when_it_concerns_her(world, telegram, paired):
    code = (await say(telegram, "Invite the family group")).split("startgroup=")[1].split()[0]
    telegram.receive(f"/start {code}", sender=STRANGER)
    telegram.receive(f"/start@invented_annie_bot {code}", sender=STRANGER, chat_type="group")
    assert "whiteboard" in await say(telegram, f"/start@invented_annie_bot {code}", GROUP)

    telegram.receive("Guess what happened at work.", sender=MIRA, chat_type="group")
    telegram.receive("We got the eggs", sender=MIRA, chat_type="group")
    assert (
        await say(telegram, "We need milk", GROUP, sender=MIRA) == "Put on the grocery list: milk."
    )
    assert "flowerpot" not in await say(
        telegram, "Annie, where is the spare key?", GROUP, sender=OWNER
    )
    assert "Guess what" not in str(await world.texts())

    telegram.receive(chat_type="group", migrate_to_chat_id=-1009)
    moved = {"id": -1009, "type": "supergroup"}
    telegram.receive("@invented_annie_bot what's on the list?", sender=MIRA, chat=moved)
    await arrives(telegram, "On the grocery list: milk.", -1009)
    assert (len(telegram.to(GROUP)), telegram.to(STRANGER)) == (3, [])


async def test_the_week_is_outlined_by_day_from_the_familys_side(world, telegram, paired):
    await join(world, telegram, "Mira", "family", MIRA)
    shared = [
        "Swimming is on Thursday at five.",
        "Lovely. The plumber comes tomorrow at ten.",
        "We went to the market on Friday.",
        "Is the fair on Saturday?",
        "The fair is on 14 March.",
        "Dinner is at eight.",
    ]
    await world.store(*({"text": text, "speaker": "Ines", "scope": "family"} for text in shared))
    await world.store("My biopsy is on Wednesday.")
    await world.context.post("/v1/promises", json={"what": "see the lawyer", "due": "2026-03-04"})
    lift = {"text": "I'll pick up the kids from school on Wednesday.", "is_owner": True}
    await world.store(lift | {"scope": "family"})
    await world.start("worker")
    await world.settle()
    await say(telegram, "I have choir on Thursday.", MIRA)

    assert (await say(telegram, "What's on this week?", MIRA)).splitlines() == [
        "Tuesday 3 March",
        "• The plumber comes at ten (Ines)",
        "Wednesday 4 March",
        "• Pick up the kids from school (Noor Haddad)",
        "Thursday 5 March",
        "• I have choir on Thursday (Mira)",
        "• Swimming is on Thursday at five (Ines)",
    ]
    tomorrow = await say(telegram, "What's on tomorrow?", MIRA)
    assert tomorrow == "Tuesday 3 March\n• The plumber comes at ten (Ines)"
    next_week = await say(telegram, "anything on next week", MIRA)
    assert next_week == "Saturday 14 March\n• The fair is on 14 March (Ines)"
