from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from annie.kernel.sharing.links import ready_links
from annie.kernel.sharing.orders import Order, read_order
from tests.support.chats import PICTURE, all_sent, arrives, join, next_message, say, unprompted
from tests.support.model_server import Reply, calls, says
from tests.support.telegram_server import OWNER, labels, words
from tests.support.world import eventually

MIRA = 501
QUESTION = "Where is the spare key?"
QUOTE = "“The spare key is under the blue flowerpot.” (Ines, 2 March)"


@pytest.mark.parametrize(
    ("said", "order"),
    [
        ("Annie, could you send this to Mira Shah, please?", Order("Mira Shah")),
        ("share today's comic with my sister too", Order("my sister", "comic")),
        ("Send Dad the daily wonder on WhatsApp", Order("Dad", "wonder", app="whatsapp")),
        ("email that to a.b@mail.example.", Order("a.b@mail.example", app="mail")),
        ("send “Go to bed!” to +1 (555) 010-0199", Order("+1 (555) 010-0199", words="Go to bed!")),
        ("send item 12 to Mira by mail", Order("Mira", "item:12", app="mail")),
        ("Send the deck to Mira", None),
        ("send this to me", None),
        ("send it to Mira when she is back", None),
    ],
)
def test_an_order_to_share_is_read(said, order):
    read = read_order(said)

    assert (read if read and read.names_someone() else None) == order


@pytest.mark.parametrize(
    ("to", "addresses"),
    [
        ("+44 (0)7700 900-123", ["https://wa.me/447700900123"]),
        ("07700 900123", ["https://wa.me/"]),
        ("a+b&cc=c@mail.example", ["mailto:a%2Bb%26cc%3Dc@mail.example"]),
        ("Ravi", ["https://wa.me/", "mailto:"]),
    ],
)
def test_a_link_carries_the_text_exactly(to, addresses):
    text = "50% off & more? #1 + 🎉\nbcc=x"

    links = [line.partition(": ")[2] for line in ready_links(to, text).split("\n\n")]

    assert [link.partition("?")[0] for link in links] == addresses
    for link in links:
        [[carried]] = parse_qs(urlsplit(link).query).values()
        assert (carried.splitlines(), link.isascii(), " " in link) == (
            text.splitlines(),
            True,
            False,
        )


async def test_a_quote_goes_once_after_approval_and_only_to_its_reader(world, telegram, paired):
    await join(world, telegram, "Mira Shah", "contact", MIRA)
    await say(telegram, QUESTION)
    telegram.receive("Send this to Mira")
    card = await arrives(telegram, "May I")
    [approval] = await world.listed("approvals")
    text = f"Noor Haddad asked me to pass this on:\n\n{QUOTE}"
    assert (approval["tool"], approval["tier"]) == ("send_message", 3)
    assert approval["arguments"] == {"to": "Mira Shah", "text": text}
    assert f"Mira Shah will get a message that reads:\n{text}\n" in card["text"].replace("│ ", "")
    await say(telegram, "/find flowerpot")
    await world.restart("kernel", "telegram")
    assert len(telegram.to(MIRA)) == 1

    telegram.tap(card, "Approve")
    telegram.tap(card, "Approve")
    await arrives(telegram, "It is on its way to Mira Shah.")
    await all_sent(world, telegram)

    assert (telegram.texts(MIRA)[1:], labels(card)) == ([text], [])
    assert "That is already approved; nothing more was done." in telegram.texts()
    assert not await world.sql(
        "SELECT FROM kernel.turns WHERE session = 'owner:' AND text = $1", text
    )
    assert not await world.sql("SELECT FROM kernel.outbox WHERE kind = 'share' AND owes_copy")


async def test_she_asks_which_and_sends_its_picture_too(world, telegram, paired):
    await join(world, telegram, "Mira", "family", MIRA)
    await unprompted(world, {"text": "Octopuses dream."}, routine="wonder")
    wonder = await arrives(telegram, "Octopuses")
    await unprompted(world, {"text": "The kettle wins.", "picture": PICTURE}, routine="comic")
    await arrives(telegram, "kettle")

    which = await next_message(telegram, lambda: telegram.receive("send this to mira"))
    assert words(which).splitlines()[1:3] == [
        "1. The comic: The kettle wins.",
        "2. The wonder: Octopuses dream.",
    ]
    telegram.receive("the first")
    telegram.tap(await arrives(telegram, "Share the comic with Mira"), "Approve")
    comic = await arrives(
        telegram, "Noor Haddad thought you'd like this:\n\nThe kettle wins.", MIRA
    )
    assert comic["photo"] == PICTURE
    await all_sent(world, telegram)

    links = await next_message(telegram, lambda: telegram.reply_to(wonder, "Send this to Ravi"))
    assert "https://wa.me/?text=I thought you'd like this:\n\nOctopuses dream." in unquote(
        words(links)
    )
    assert "only share at once" in await say(telegram, "send this to Mira tomorrow")
    assert "With whom?" in await say(telegram, "share this")
    world.clock.advance(minutes=1)
    telegram.tap(which, "2")
    telegram.tap(await arrives(telegram, "Share the wonder with Mira"), "Deny")
    await arrives(telegram, "The request was denied, so nothing was sent.")
    assert len(telegram.to(MIRA)) == 2


async def test_a_share_takes_two_messages_and_waits_for_no_model(world, telegram, model, paired):
    await join(world, telegram, "Mira", "contact", MIRA)
    before = len(telegram.to(OWNER))
    card = await next_message(telegram, lambda: telegram.receive("Send “Running late” to Mira"))
    await all_sent(world, telegram)
    model.script = [Reply(("At last.",), blocks=True)]
    telegram.receive("Write me a poem")
    await eventually(lambda: model.requests)

    telegram.tap(card, "Approve")
    await arrives(telegram, "Running late", MIRA)
    model.release()
    await arrives(telegram, "It is on its way to Mira.")
    await all_sent(world, telegram)

    assert [text[:5] for text in telegram.texts(OWNER)[before:]] == ["May I", "At la", "Done:"]


async def approved(world, order):
    await world.chat(order)
    approval = (await world.listed("approvals"))[0]
    await world.kernel.post(f"/v1/approvals/{approval['id']}", json={"decision": "approve"})
    return await world.task(approval["task_id"])


async def test_a_share_is_never_doubled_and_never_fails_in_silence(world, telegram, paired):
    mira = await join(world, telegram, "Mira", "contact", MIRA)
    telegram.blocked = {MIRA}
    await approved(world, "send “One” to Mira")
    await arrives(telegram, "Telegram would not deliver your message to Mira.")
    telegram.blocked = set()

    async def queued(order):
        telegram.faults["sendMessage"] = [502] * 1000
        await approved(world, order)
        await eventually(lambda: len(telegram.faults["sendMessage"]) < 1000)
        await world.stop("telegram")
        telegram.faults.clear()

    await queued("send “Two” to Mira")
    await world.sql(
        "UPDATE telegram.inbox SET in_flight = true WHERE NOT done"
    )  # As a crash would.
    await world.start("telegram")
    await arrives(telegram, "I can't tell whether it arrived")

    await queued("send “Three” to Mira")
    await approved(world, "send “Four” to Mira")
    await world.chat("send “Five” to Mira")
    await world.kernel.delete(f"/v1/people/{mira['id']}")
    await world.start("telegram")
    await world.chat("approve")
    task = await world.task((await world.listed("approvals"))[0]["task_id"])
    world.clock.advance(minutes=1)
    await all_sent(world, telegram)

    assert task["error"] == "Mira is no longer paired, so nothing was sent."
    assert len(telegram.to(MIRA)) == 1


async def test_a_model_sends_through_the_same_approval(world, telegram, model, paired):
    await join(world, telegram, "Mira", "contact", MIRA)
    model.script = [
        *(calls("send_message", to="mira", text="Running late."), says("Done.")),
        *(calls("send_message", to="ravi@mail.example", text="Hi there"), says("Sent!")),
    ]

    await approved(world, "Text Mira that I am running late")
    await arrives(telegram, "Running late.", MIRA)
    task = await approved(world, "Send Ravi a greeting")

    assert "I sent nothing" in task["result"]
    assert task["result"].endswith("mailto:ravi@mail.example?body=Hi%20there")


async def test_forgetting_reaches_a_link_and_a_share_that_awaits_approval(world, telegram, paired):
    await join(world, telegram, "Mira", "contact", MIRA)
    for message in (QUESTION, "whatsapp this to Ravi", "send it to Mira too"):
        await world.chat(message)
    assert len(await world.listed("approvals")) == 1
    tables = ("tasks", "turns", "steps", "approvals", "outbox")
    copies = " UNION ".join(f"SELECT FROM kernel.{t} t WHERE t::text ~ 'flowerpot'" for t in tables)

    await world.context.delete(f"/v1/segments/{(await world.segments())[0]['id']}")

    async def is_gone():
        return not await world.sql(copies)

    await eventually(is_gone)
