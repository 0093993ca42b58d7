import asyncio


def at(time, text, **fields):
    return {"text": text, "said_at": f"2026-03-02T{time}", **fields}


async def test_a_segment_comes_back_as_given(world):
    await world.start("context")
    given = {
        "id": "a/1",
        "text": "The ferry leaves at nine.",
        "speaker": "Ines",
        "is_owner": False,
        "said_at": "2026-03-01T18:00:00+05:30",
        "conversation": "kitchen",
        "source": "notes",
        "origin": "family",
        "scope": "family",
    }

    assert await world.store(given) == {"stored": 1, "duplicates": 0}
    assert await world.segments() == [given | {"prosody": None}]


async def test_text_alone_is_private_overheard_speech_said_now(world):
    await world.start("context")
    await world.store("Just words.")

    (segment,) = await world.segments()

    assert segment["said_at"] == "2026-03-02T09:00:00+05:30"
    assert (segment["origin"], segment["scope"], segment["is_owner"]) == (
        "overheard",
        "private",
        False,
    )


async def test_an_id_sent_again_is_a_duplicate_or_a_revision(world):
    await world.start("context")
    first = at("08:00", "The gate code is 1234.", id="x", speaker="Ines")
    await world.store(first)
    world.clock.advance(hours=1)

    assert await world.store(first, first) == {"stored": 0, "duplicates": 2}
    assert await world.store({"id": "x", "text": "The door code is 9876."}) == {
        "stored": 1,
        "duplicates": 0,
    }

    (segment,) = await world.segments()
    assert (segment["speaker"], segment["said_at"]) == ("Ines", "2026-03-02T08:00:00+05:30")
    assert [found["text"] for found in await world.search("1234")] == ["The door code is 9876."]


async def test_a_retry_without_ids_doubles_nothing_but_two_real_answers_both_stay(world):
    await world.start("context")
    batch = [at("08:00", "Yes."), at("08:00", "Yes.")]

    assert await world.store(*batch) == {"stored": 2, "duplicates": 0}
    assert await world.store(*batch) == {"stored": 0, "duplicates": 2}


async def test_the_same_batch_sent_many_times_at_once_is_stored_once(world):
    await world.start("context")
    batch = [{"id": str(number), "text": f"Line {number}"} for number in range(20)]

    results = await asyncio.gather(*(world.store(*batch) for _ in range(8)))

    assert sum(result["stored"] for result in results) == len(await world.segments()) == 20


async def test_silence_ends_a_conversation_even_when_turns_come_out_of_order(world):
    await world.start("context")
    await world.store(at("08:01:30", "second"), at("08:00:00", "first"))
    await world.store(at("08:10:00", "later"))
    await world.store(at("08:03:00", "third"), at("08:09:00", "just before later"))

    conversations = [segment["conversation"] for segment in await world.segments()]

    assert [conversations.index(one) for one in conversations] == [0, 0, 0, 3, 3]


async def test_listing_filters_and_pages_oldest_first(world):
    await world.start("context")
    await world.store(
        *(at(f"0{hour}:00", str(hour), conversation=f"c{hour % 2}") for hour in (5, 1, 4, 2, 3))
    )

    assert await world.texts(since="2026-03-02T02:00", until="2026-03-02T04:00") == ["2", "3"]
    assert await world.texts(conversation="c1") == ["1", "3", "5"]
    page = (
        await world.context.get("/v1/segments?since=2026-03-02T02:00:00+05:30&limit=2&offset=1")
    ).json()
    assert (page["total"], [segment["text"] for segment in page["segments"]]) == (4, ["3", "4"])


async def test_nul_lone_surrogates_and_emoji_wedge_nothing(world):
    await world.start("context", "worker")
    body = r"""{"segments": [
        {"text": "kite\u0000 \ud83d red 🪁", "speaker": "\udc00", "conversation": "\u0000"}
    ]}"""

    assert (await world.context.post("/v1/segments", content=body.encode())).status_code == 200
    world.clock.advance(hours=1)
    await world.settle()

    assert [found["text"] for found in await world.search("kite\0")] == ["kite� � red 🪁"]
    assert len(await world.segments(conversation="\0")) == 1
