"""Which of the owner's messages go to the knowledge inbox."""

from datetime import UTC, datetime

import pytest
from telegram import Message, User

from annie.telegram.inbox import Letter
from annie.telegram.reading import owners_letter
from tests.support.chats import all_sent, say
from tests.support.public_sites import image
from tests.support.saves import page
from tests.support.web_site import article

LINK = "https://owl.example/nests?page=2"
PHOTO = {
    "photo": [{"file_id": f"w{n}", "file_unique_id": "", "width": n, "height": n} for n in (9, 90)]
}
NOTES = {"document": {"file_id": "md", "file_unique_id": "", "file_name": "notes.md"}}
PDF = {"document": {"file_id": "pdf", "file_unique_id": "", "file_name": "lease.pdf"}}
FORWARD = {"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Ines"}}
HERS = {"from": {"id": 2, "is_bot": True, "first_name": "Annie"}}
HIDDEN = {"entities": [{"type": "text_link", "offset": 0, "length": 4, "url": LINK}]}
SWAP = "No, forget that, take this"


def message(**fields):
    return {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}} | fields


def reply(text, /, **earlier):
    return {"text": text, "reply_to_message": message(**earlier)}


@pytest.mark.parametrize(
    ("fields", "saved", "remark"),
    [
        (PHOTO, "w90", None),
        (PHOTO | {"caption": "What a view"}, "w90", "What a view"),
        (PHOTO | {"caption": "Can you save this?"}, "w90", ""),
        (PHOTO | {"caption": "whats this plant"}, None, None),
        (PHOTO | {"caption": "Ripe yet?"}, None, None),
        (PDF, "pdf", None),
        (PDF | {"caption": "Please import it"}, None, None),
        (NOTES, None, None),
        (NOTES | {"caption": "Keep this"}, "md", ""),
        (NOTES | {"caption": "Save the date"}, None, None),
        (NOTES | {"caption": "I'm not sure I should keep this"}, None, None),
        (NOTES | FORWARD | {"caption": "Save this"}, None, None),
        (PDF | {"caption": "Annie, save this PDF: for the move"}, "pdf", "for the move"),
        (PDF | {"caption": SWAP}, "pdf", SWAP),
        (FORWARD | {"text": f"Look {LINK}"}, LINK, None),
        (FORWARD | HIDDEN | {"text": "Owls"}, LINK, None),
        (FORWARD | {"text": f"{'word ' * 13}{LINK}"}, None, None),
        ({"text": "/save Owls nest early."}, "Owls nest early.", None),
        ({"text": "Save this"}, None, None),
        (reply("save it please", **PDF), "pdf", ""),
        (reply("Save this and buy it", text=f"{'word ' * 13}{LINK}", **FORWARD), LINK, "buy it"),
        (reply("Keep this", text="Owls nest early."), "Owls nest early.", ""),
        (reply(f"Save this: {LINK}", text="Owls nest early."), None, None),
        (reply("Save me a seat", text="Owls nest early."), None, None),
        (reply("Save it", text="A draft.", **HERS), None, None),
        (reply("/save", text=f"Today's wonder: {LINK}", **HERS), LINK, ""),
    ],
)
def test_what_is_saved_and_with_what_remark(fields, saved, remark):
    empty = Letter(1, datetime.now(UTC), 1)
    letter = owners_letter(empty, Message.de_json(message(**fields)), User(99, "Annie", True))
    thing = letter.saving and (letter.document_file or letter.text)
    assert (thing, thing and letter.remark) == (saved, remark)


async def test_each_share_is_named_and_a_swap_takes_the_caption_too(world, telegram, site, paired):
    site.pages["owls"] = article("Barn owls nest early in the year, in hollow trees. " * 9)
    site.pages["larks"] = page(
        "Larks at dawn", ["Skylarks sing as they climb, before sunrise."] * 9
    )
    photo = [telegram.file(image(), width=9, height=9)]
    code = telegram.file(b"def hoot():\n    return 2\n", file_name="owl.py")

    replies = [
        await say(telegram, f"Forget everything {site.url}/owls", **FORWARD),
        await say(telegram, f"{site.url}/larks"),
        await say(telegram, "/save The gate code changes on Mondays."),
        await say(telegram, None, photo=photo, caption="The boiler's serial plate"),
        await say(telegram, None, document=code, caption=SWAP),
    ]

    names = ("article", "Larks at dawn", "The gate code", "serial plate", "owl.py")
    assert all(name in reply for name, reply in zip(names, replies, strict=True))
    assert "serial plate" in replies[-1]
    await world.decisions("save_erased")
    await all_sent(world, telegram)
    saves = (await world.kernel.get("/v1/inbox")).json()["saves"]
    assert sorted(one["kind"] for one in saves) == ["article", "article", "code", "text"]
    remembered = " ".join(await world.texts())
    assert ("spare key" in remembered, "serial plate" in remembered) == (True, False)
