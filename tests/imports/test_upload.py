"""Every file here is invented."""

import asyncio

import pytest

import annie
from tests.support.reading import as_bytes, zipped
from tests.support.sound import recording

CHAT = """\
14/08/2023, 09:05 - Ines: The ferry leaves at nine.
14/08/2023, 09:06 - Noo: I will bring the tickets tomorrow.
"""


@pytest.fixture(autouse=True)
async def started(world):
    await world.start("context", "kernel")


async def upload(world, name, content, **options):
    files = {"file": (name, as_bytes(content))}
    return await world.kernel.post("/v1/imports", files=files, data=options)


async def counts(world, name, content, **options):
    (file,) = (await upload(world, name, content, **options)).raise_for_status().json()["files"]
    return file["stored"], file["duplicates"]


async def test_a_chat_keeps_its_own_time_and_is_stored_once(world):
    assert await counts(world, "chat.txt", CHAT) == (2, 0)
    assert await counts(world, "chat.txt", CHAT) == (0, 2)
    longer = zipped({"_chat.txt": CHAT + "15/08/2023, 10:00 - Ines: Home.\n", "a.opus": "sound"})
    assert await counts(world, "later.zip", longer) == (1, 2)

    assert [(s["said_at"], s["source"], s["origin"]) for s in await world.segments()] == [
        ("2023-08-14T09:05:00+05:30", "import:whatsapp:chat.txt", "outside"),
        ("2023-08-14T09:06:00+05:30", "import:whatsapp:chat.txt", "outside"),
        ("2023-08-15T10:00:00+05:30", "import:whatsapp:later.zip/_chat.txt", "outside"),
    ]
    assert (await world.chat("When does the ferry leave?"))["citations"][0]["speaker"] == "Ines"
    assert "ferry" not in str(await world.events())


async def test_a_second_run_can_credit_the_owner_and_a_third_takes_nothing_away(world):
    await counts(world, "chat.txt", CHAT)

    assert await counts(world, "chat.txt", CHAT, me=["Noo", "N"]) == (1, 1)
    assert await counts(world, "chat.txt", CHAT) == (0, 2)
    assert [segment["is_owner"] for segment in await world.segments()] == [False, True]


async def test_only_the_date_option_moves_a_document(world):
    await counts(world, "note.txt", "Hal came.", modified="2024-01-01")

    assert await counts(world, "note.txt", "Hal came.", modified="2025-01-01") == (0, 1)
    assert await counts(world, "note.txt", "Hal came.", date="2020-05-05") == (1, 0)
    assert await counts(world, "note.txt", "Hal came.", mine=True) == (1, 0)
    assert [segment["said_at"][:10] for segment in await world.segments()] == ["2020-05-05"]


async def test_an_unreadable_file_in_a_zip_is_named_and_the_rest_go_on(world):
    files = {"a.pdf": "junk", "b.md": "Hal came.", "user.json": {}, "__MACOSX/._b.md": "junk"}

    report = (await upload(world, "all.zip", zipped(files))).json()

    assert [(file["name"], file["errors"]) for file in report["files"]] == [
        ("all.zip/a.pdf", ["It is damaged, or is not a PDF."]),
        ("all.zip/b.md", []),
    ]
    assert report["skipped"] == ["all.zip/user.json"]
    assert await world.texts() == ["Hal came."]


async def test_a_file_that_gives_nothing_is_refused_with_its_cause(world):
    for name, content, status, cause in [
        ("chat.txt", "03/04/2023, 09:05 - Ines: Hi", 422, "--date-order"),
        ("empty.txt", "", 422, "empty"),
        ("photo.jpg", "junk", 422, ".jpg files"),
        ("cut.zip", zipped({"a.txt": "Hello"})[:30], 422, "cut short"),
        ("photos.zip", zipped({"a.jpg": "junk"}), 422, "no file"),
        ("packed.zip", zipped({"a.txt": bytes(20_000_000)}), 413, "times its size"),
        ("memo.ogg", recording("statement"), 422, "voice service"),
    ]:
        response = await upload(world, name, content)
        assert response.status_code == status
        assert response.json()["detail"].startswith(name)
        assert cause in response.json()["detail"]
    assert await world.segments() == []


async def test_a_recording_is_transcribed_once(world):
    await world.start("voice")
    stored, _ = await counts(world, "20240302_100000.ogg", recording("statement"), mine=True)
    await world.stop("voice")

    assert await counts(world, "copy.ogg", recording("statement")) == (0, stored)
    first = (await world.segments())[0]
    assert (first["said_at"][:18], first["is_owner"]) == ("2024-03-02T10:00:0", True)


async def test_the_client_uploads(world, tmp_path):
    (tmp_path / "chat.txt").write_text(CHAT)

    def use():
        with annie.Annie(world.home) as client:
            return client.import_file(tmp_path / "chat.txt", me=["Noo"])

    assert (await asyncio.to_thread(use)).files[0].stored == 2
    assert [segment["is_owner"] for segment in await world.segments()] == [False, True]
