import pytest

from tests.support.omi import heard, new_id, post, said


@pytest.fixture(autouse=True)
async def started(world):
    await world.start("context", "worker", "voice")


async def test_fragments_join_into_sentences_credited_to_their_speakers(world):
    await post(world, said("the ferry leaves at", 0, 1.4))
    world.clock.advance(seconds=1)
    await post(world, said("nine", 1.4, 2), said(", I think.", 2, 2.4))
    world.clock.advance(seconds=2)
    await post(world, said("Then we run", 3, 4, "SPEAKER_0", is_user=True))

    assert [(s["text"], s["speaker"], s["is_owner"], s["origin"]) for s in await heard(world)] == [
        ("the ferry leaves at nine, I think.", "Speaker 1", False, "overheard"),
        ("Then we run", "Noor Haddad", True, "overheard"),
    ]


async def test_a_sentence_that_goes_on_after_it_was_stored_grows(world):
    await post(world, said("the parcel is", 0, 1))
    await heard(world)
    await post(world, said("in the shed.", 1.2, 2))

    assert [segment["text"] for segment in await heard(world)] == ["the parcel is in the shed."]


async def test_the_bare_array_shape_is_read(world):
    body = [{"text": "Gate code changed.", "speakerId": 2, "start": 0, "end": 1, "novel": [1]}]

    await world.omi("transcript", json=body, params={"session_id": "u1"})

    assert [(s["text"], s["speaker"], s["is_owner"]) for s in await heard(world)] == [
        ("Gate code changed.", "Speaker 2", False)
    ]


@pytest.mark.parametrize("ids", [(None, None), ("s1", "s2"), (new_id(), new_id())])
async def test_retries_store_nothing_twice_even_across_a_restart(world, ids):
    first, second = said("Two spare", id=ids[0]), said("keys.", 1, id=ids[1])
    await post(world, first)
    await post(world, first)
    await post(world, second)
    await heard(world)
    await world.restart("voice")
    world.clock.advance(seconds=30)
    await post(world, first, second)

    assert [segment["text"] for segment in await heard(world)] == ["Two spare keys."]


async def test_an_id_sent_again_with_longer_text_replaces_it(world):
    fragment = said("Bring the", id=new_id())
    await post(world, fragment)
    await heard(world)
    await post(world, fragment | {"text": "Bring the ladder.", "end": 2})
    await post(world, fragment)

    assert [segment["text"] for segment in await heard(world)] == ["Bring the ladder."]


async def test_the_same_words_hours_later_are_another_conversation(world):
    await post(world, {"text": "Yes.", "start": 0, "end": 0.4})
    world.clock.advance(hours=6)
    await post(world, {"text": "Yes.", "start": 0, "end": 0.4})

    morning, afternoon = await heard(world)

    assert (morning["said_at"][11:16], afternoon["said_at"][11:16]) == ("08:59", "14:59")
    assert morning["conversation"] != afternoon["conversation"]


async def test_two_real_answers_both_survive(world):
    await post(world, said("Yes.", 0), said("Yes.", 6))

    assert [segment["text"] for segment in await heard(world)] == ["Yes.", "Yes."]


async def test_offsets_that_fall_back_open_a_conversation(world):
    await post(world, said("One.", 40))
    world.clock.advance(seconds=20)
    await post(world, said("Two.", 60))
    world.clock.advance(seconds=20)
    await post(world, said("Three.", 0))
    world.clock.advance(seconds=5)
    await post(world, said("Four.", 5))

    conversations = [segment["conversation"] for segment in await heard(world)]

    assert [conversations.index(one) for one in conversations] == [0, 0, 2, 2]


async def test_a_delayed_delivery_keeps_the_time_it_was_spoken(world):
    await post(world, said("First.", 0, 1))
    world.clock.advance(seconds=40)
    await post(world, said("Second.", 4, 5))

    assert [segment["said_at"][11:19] for segment in await heard(world)] == ["08:59:59", "09:00:03"]


async def test_nothing_is_lost_while_context_is_down(world):
    await world.stop("context")
    await post(world, said("Said to an empty room."))
    await world.restart("voice")
    await post(world, said("And again.", 2))

    await world.start("context")

    assert [segment["text"] for segment in await heard(world)] == [
        "Said to an empty room.",
        "And again.",
    ]


async def test_work_is_owed_from_the_moment_it_is_acknowledged(world):
    await post(world, said("an unfinished"))

    assert await world.pending() > 0


async def test_nul_lone_surrogates_and_emoji_wedge_nothing(world):
    body = r'[{"id": "\ud800", "text": "a\u0000b \ud83d.", "speaker": "\u0000"}, {"text": "🎉"}]'

    assert (await world.omi("transcript", content=body.encode())).status_code == 200

    assert [segment["text"] for segment in await heard(world)] == ["a�b �.", "🎉"]


async def test_bad_deliveries_are_refused_with_their_cause_and_store_nothing(world):
    for body, cause in [
        ("{", "JSON"),
        ('{"session_id": "u1"}', "segments"),
        ('{"segments": [{"text": "Fine."}, {"text": null}]}', "segments.1.text"),
        ('[{"text": "a", "start": "soon"}]', "start"),
        ('[{"text": "a", "end": NaN}]', "end"),
        ('[{"text": "a", "start": 1e300}]', "start"),
    ]:
        response = await world.omi("transcript", content=body)
        assert response.status_code in (400, 422)
        assert cause in response.json()["detail"]

    assert await heard(world) == []


async def test_only_the_whole_secret_in_the_path_opens_the_door(world):
    secret = world.settings.omi_secret.get_secret_value()
    for path in [
        f"/omi/{secret[:-1]}/transcript",
        f"/omi/{secret}x/transcript",
        "/omi//transcript",
        f"/omi/transcript?token={secret}?uid=u1",
    ]:
        response = await world.voice.post(path, json={"segments": [said("A stranger.")]})
        assert response.status_code == 404

    assert await heard(world) == []
