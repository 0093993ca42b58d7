import pytest

from tests.support.omi import heard, new_id, post, said


async def finish(world, *turns, id="c1", started_at="2026-03-02T03:30:00Z", **fields):
    body = {"id": id, "started_at": started_at, "transcript_segments": turns, **fields}
    response = await world.omi("conversation", json=body)
    assert (response.status_code, response.json()) == (200, {})


async def lines(world):
    return [(segment["speaker"], segment["text"]) for segment in await heard(world)]


@pytest.fixture(autouse=True)
async def started(world):
    await world.start("context", "worker", "voice")


async def test_it_names_the_live_speech_and_adds_only_what_was_missed(world):
    await post(world, said("The ferry leaves", 0), said("at nine.", 1), said("Bring a coat.", 2))
    world.clock.advance(seconds=10)
    await post(world, said("Yes.", 9, speaker="SPEAKER_00", is_user=True))
    world.clock.advance(minutes=3)
    turns = [
        said(
            "The ferry leaves at nine. Bring a coat. It gets cold on deck.",
            0,
            8,
            speaker_name="Ines",
        ),
        said("Yes.", 9, is_user=True, speaker_name="Noor"),
    ]

    for _ in range(2):
        await finish(world, *turns)
        assert await lines(world) == [
            ("Ines", "The ferry leaves at nine."),
            ("Ines", "Bring a coat."),
            ("Ines", "It gets cold on deck."),
            ("Noor Haddad", "Yes."),
        ]
    (conversation,) = (await world.context.get("/v1/conversations")).json()["conversations"]
    assert (conversation["segments"], conversation["finished"]) == (4, True)


async def test_a_similar_sentence_is_not_taken_for_the_one_that_was_heard(world):
    await post(world, said("I will send you the deck by Monday.", 4))
    await finish(
        world,
        said("I will send you the deck by Friday.", 0),
        said("I will send you the deck by Monday.", 4),
    )

    assert sorted(text[-7:] for _, text in await lines(world)) == ["Friday.", "Monday."]


async def test_its_corrections_replace_what_was_heard_live(world):
    await post(world, said("we booked the table for ate people", 0), said("the vet said to", 5))
    await finish(
        world,
        said("We booked the table for eight people.", 0),
        said("The vet said to keep her indoors for a week.", 5),
    )

    assert [text for _, text in await lines(world)] == [
        "We booked the table for eight people.",
        "The vet said to keep her indoors for a week.",
    ]


async def test_a_shared_id_ties_the_two_together_when_the_clocks_disagree(world):
    first = new_id()
    await post(
        world, said("Lunch is at one.", 0, id=first), said("Do not be late.", 2, id=new_id())
    )

    turn = said("Lunch is at one. Do not be late.", 0, 3, id=first, speaker_name="Ines")
    await finish(world, turn, started_at="2026-03-02T01:00:00Z")

    assert await lines(world) == [("Ines", "Lunch is at one."), ("Ines", "Do not be late.")]


async def test_a_live_delivery_that_comes_after_it_is_not_stored_again(world):
    await finish(world, said("The parcel is in the shed. Mind the step.", 0, 4))
    await post(world, said("The parcel is in the shed.", id=new_id()))

    assert [text for _, text in await lines(world)] == ["The parcel is in the shed. Mind the step."]


async def test_a_late_recording_keeps_the_time_it_was_spoken(world):
    world.clock.advance(hours=14)

    await finish(
        world,
        {"text": "Remind me in ten minutes", "start": 30, "end": 32},
        started_at="2026-03-02T10:15:00",
    )

    (segment,) = await heard(world)
    assert (segment["said_at"], segment["is_owner"]) == ("2026-03-02T15:45:30+05:30", False)


async def test_conversations_that_reuse_short_ids_stay_apart(world):
    await finish(world, said("Gate code changed", id="s1"), id="c1")
    await finish(world, said("Gate code changed", id="s1"), id="c2")
    await finish(world, said("Gate code changed", id="s1", speaker_name="Wren"), id="c1")

    segments = await heard(world)

    assert [(s["conversation"], s["speaker"]) for s in segments] == [
        ("omi-c1", "Wren"),
        ("omi-c2", "Speaker 1"),
    ]


async def test_a_long_turn_is_stored_whole_in_pieces_and_only_once(world):
    text = " ".join(f"Item {number} goes in box {number * 7}." for number in range(400))
    for _ in range(2):
        await finish(world, said(text, 0, 900))

    pieces = [piece for _, piece in await lines(world)]

    assert " ".join(pieces) == text
    assert max(map(len, pieces)) <= 600


async def test_empty_and_discarded_conversations_store_nothing(world):
    await world.omi(
        "conversation", json={"id": "c", "transcript_segments": None, "structured": None}
    )
    await finish(world, said("Not to be kept."), discarded=True)

    assert await heard(world) == []


async def test_an_impossible_date_is_refused(world):
    response = await world.omi(
        "conversation", json={"id": "c", "started_at": "2026-13-45T00:00:00Z"}
    )

    assert response.status_code == 422
    assert "started_at" in response.json()["detail"]


@pytest.mark.parametrize(
    ("fields", "day", "text"),
    [
        (
            {"summary": "{'headline': 'Fixed the gate', 'stats': None}"},
            "2026-03-03",
            "Fixed the gate",
        ),
        ({"summary": "__import__('os').getpid()"}, "2026-03-03", "__import__('os').getpid()"),
        ({"summary": f"1{'0' * 400}+1j"}, "2026-03-03", f"1{'0' * 400}+1j"),
        ({"summary": "[" * 500}, "2026-03-03", "[" * 500),
        (
            {
                "summary": "{}",
                "summary_json": {"date": "2026-03-01", "headline": "A", "overview": "B"},
            },
            "2026-03-01",
            "A\nB",
        ),
    ],
)
async def test_a_day_summary_is_kept_but_is_not_speech(world, fields, day, text):
    response = await world.omi(
        "summary", json={"uid": "u1", "created_at": "2026-03-02T22:00:00", **fields}
    )

    assert (response.status_code, response.json()) == (200, {})
    assert await heard(world) == []
    assert (await world.context.get("/v1/summaries")).json()["summaries"] == [
        {"day": day, "text": text}
    ]


@pytest.mark.parametrize(
    ("live", "final", "kept"),
    [
        (["Okay. The gate code is 4412."], "Okay. The gate code is 9921.", None),
        (["Ines is not coming tonight."], "Ines is coming tonight.", None),
        (
            ["Mark rang about the boiler. He is late."],
            "Mike rang about the boiler. He is late.",
            None,
        ),
        (
            ["Tara is.", "allergic to penicillin at all."],
            "Tara is really not allergic to penicillin at all.",
            ["Tara is.", "really not allergic to penicillin at all."],
        ),
    ],
)
async def test_one_corrected_word_is_never_dropped(world, live, final, kept):
    await post(world, *(said(text, start) for start, text in enumerate(live)))

    for _ in range(2):
        await finish(world, said(final, 0, 3))
        assert [text for _, text in await lines(world)] == (kept or [final])


async def test_a_late_fragment_does_not_shorten_finished_speech(world):
    turn_id, whole = new_id(), "The ferry leaves at nine. Bring the blue passport."
    await finish(world, said(whole, 0, 6, id=turn_id), started_at="2026-03-02T03:29:30Z")
    await post(world, said("The ferry leaves at nine.", id=turn_id))

    assert [text for _, text in await lines(world)] == [whole]


@pytest.mark.parametrize("is_user", [True, False])
async def test_similar_speech_from_another_moment_is_other_speech(world, is_user):
    await post(world, said("My flight to Delhi is on Tuesday morning.", is_user=is_user))
    await finish(
        world, said("My flight to Mumbai is on Friday morning."), started_at="2026-03-02T03:26:00Z"
    )
    await finish(world, said("The dose for Amma is five milligrams daily."), id="c2")
    await post(world, said("The dose for Appa is ten milligrams daily.", 5, is_user=is_user))

    texts = " ".join(text for _, text in await lines(world))

    assert [texts.count(word) for word in ("Delhi", "Mumbai", "Amma", "Appa")] == [1] * 4


@pytest.mark.parametrize(("is_user", "speaker"), [(False, "Speaker 1"), (None, "Noor Haddad")])
async def test_it_takes_back_the_owners_credit_only_if_it_says_so(world, is_user, speaker):
    await post(world, said("I will pay for the roof.", is_user=True))
    await finish(world, said("I will pay for the roof.", is_user=is_user))

    assert await lines(world) == [(speaker, "I will pay for the roof.")]


async def test_live_speech_that_was_held_up_gets_the_time_it_was_spoken(world):
    fragment = said("Lunch is at one.", id=new_id())
    await post(world, fragment)
    await finish(
        world, fragment, said("Bring a fork with you.", 5), started_at="2026-03-02T03:20:00Z"
    )

    assert [segment["said_at"][11:19] for segment in await heard(world)] == ["08:50:00", "08:50:05"]


async def test_the_owners_correction_outranks_the_finished_conversation(world):
    began, fragment = world.clock.now(), said("The ferry leaves at five.", id=new_id())
    await post(world, fragment)
    [segment] = await heard(world)
    change = {"text": "The ferry leaves at nine.", "speaker": "me"}
    corrected = (await world.context.patch(f"/v1/segments/{segment['id']}", json=change)).json()

    finished = {"id": "c", "started_at": began.isoformat(), "transcript_segments": [fragment]}
    await world.omi("conversation", json=finished)

    assert await heard(world) == [corrected]
    assert (corrected["speaker"], corrected["is_owner"]) == ("Noor Haddad", True)
