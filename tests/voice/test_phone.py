"""Omi's custom transcription, live and polled. All speech here is invented."""

import io
import json
import wave
from datetime import timedelta

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from annie.core.wire.listening import Spell
from annie.voice.manners.spells import save_spells
from annie.voice.spool.store import open_spool
from tests.support.omi import new_id, post, said
from tests.support.sound import QUESTION, STATEMENT, ByLength, hiss, pcm, recording
from tests.support.world import eventually

CLOSE = json.dumps({"type": "CloseStream"})


@pytest.fixture(autouse=True)
def scripted(world):
    world.recogniser = ByLength()


def secret(world):
    return world.settings.omi_secret.get_secret_value()


def dial(world, path="/omi/stt", bearer=None, **options):
    headers = {"Authorization": f"Bearer {secret(world) if bearer is None else bearer}".strip()}
    address = f"ws://127.0.0.1:{world.settings.voice_port}{path}"
    return connect(address, additional_headers=headers, proxy=None, **options)


def frames(sound, size=321):
    return [sound[start : start + size] for start in range(0, len(sound), size)]


async def replies(socket):
    return [part["text"] async for reply in socket for part in json.loads(reply)["segments"]]


async def poll(world, sound, rate=16_000):
    with wave.open(file := io.BytesIO(), "wb") as wav:
        wav.setparams((1, 2, rate, 0, "NONE", ""))
        wav.writeframes(sound)
    response = await world.voice.post(
        "/inference",
        headers={"Authorization": f"Bearer {secret(world)}"},
        files={"file": ("audio.wav", file.getvalue())},
        data={"language": "en", "temperature": "0.0", "response_format": "verbose_json"},
    )
    return response.raise_for_status().json()


async def stored(world, count):
    async def arrived():
        is_empty = (await world.voice.get("/health")).json()["pending"] == 0
        return is_empty and len(segments := await world.segments()) >= count and segments

    return sorted((one["text"], one["source"]) for one in await eventually(arrived))


async def test_live_words_come_back_at_a_pause_and_their_echo_is_not_stored(world):
    await world.start("context", "voice")
    async with dial(world) as socket:
        for other in ('{"type": "ButtonEvent", "state": 1}', "[", "7", "[" * 5000, b""):
            await socket.send(other)
        for frame in frames(pcm("statement") + hiss(1)):  # Every frame ends on half a sample.
            await socket.send(frame)
        (first,) = json.loads(await socket.recv())["segments"]
        assert (first["text"], first["speaker"]) == (STATEMENT, "SPEAKER_00")
        await eventually(world.texts)
        await post(world, said(STATEMENT, 0, 4, speaker="SPEAKER_00", id=new_id()))
        await world.decisions("repeat_recognised")

        await socket.send(pcm("question"))
        await socket.send(CLOSE)
        assert await replies(socket) == [QUESTION]

    assert await stored(world, 2) == [(STATEMENT, "omi-stt"), (QUESTION, "omi-stt")]


async def test_senders_at_once_are_never_mixed_and_a_hang_up_loses_nothing(world):
    world.configure(omi_stt_replies=False)
    await world.start("context", "voice")
    in_path = f"/omi/{secret(world)}/stt?sample_rate=8000"
    async with dial(world) as one, dial(world, in_path, bearer="") as two:
        long, short = frames(pcm("statement"), 32_000), frames(pcm("question", 8000), 8000)
        for number, frame in enumerate(long):
            await one.send(frame)
            await two.send(b"".join(short[number : number + 1]))
            noise = hiss(1, seed=number)
            await world.omi("audio", content=noise, params={"sample_rate": 16_000})
        await one.send(CLOSE)
        assert await replies(one) == []
    assert await poll(world, pcm("statement")) == {"segments": [], "text": ""}
    world.clock.advance(seconds=16)

    assert [text for text, _ in await stored(world, 2)] == [STATEMENT, QUESTION]
    listed = (await world.voice.get("/v1/inputs")).json()["inputs"]
    assert [one["name"] for one in listed] == ["audio", "omi-inference", "omi-stt", "omi-stt:2"]


async def test_a_polled_clip_cut_in_a_word_waits_for_the_next_and_a_retry_is_answered_again(world):
    await world.start("context", "voice")
    whole = await poll(world, hiss(1, 8000) + pcm("question", 8000) + hiss(0.2, 8000), 8000)
    assert whole["text"] == QUESTION
    assert 0.5 < whole["segments"][0]["start"] < 1.1

    sound = pcm("statement") + hiss(0.3)
    assert (await poll(world, sound[:50_000]))["text"] == ""
    world.clock.advance(seconds=3)
    for _ in range(2):
        assert (await poll(world, sound[50_000:]))["text"] == STATEMENT

    assert await stored(world, 2) == [(STATEMENT, "omi-inference"), (QUESTION, "omi-inference")]


async def test_the_phone_is_told_nothing_that_the_listening_filter_withheld(world):
    since = world.clock.now() - timedelta(minutes=1)
    async with open_spool(world.home) as spool:
        spell = Spell(id="child", level="selective", cause="hand", since=since)
        await spool.transact(lambda database: save_spells(database, [spell], told=True))
    await world.start("voice")

    async with dial(world) as socket:
        await socket.send(pcm("question")[:24_000])  # Neither logistics nor safety.
        await socket.send(CLOSE)
        assert await replies(socket) == []
    assert (await poll(world, pcm("question")[:24_000] + hiss(1)))["segments"] == []
    assert world.recogniser.clips == 2


async def test_strangers_and_bad_input_are_refused_with_the_cause(world, monkeypatch):
    monkeypatch.setattr("annie.voice.inlets.routes.MAX_CLIP_SECONDS", 2)
    await world.start("voice")
    for options, status, cause in [
        ({"path": "/omi/stt?uid=u1", "bearer": "not-ours"}, 401, "ANNIE_OMI_SECRET"),
        ({"bearer": ""}, 401, "ANNIE_OMI_SECRET"),
        ({"path": "/omi/wrong/stt"}, 404, "No such address"),
        ({"origin": "https://elsewhere.example"}, 403, "origin"),
        ({"origin": "null"}, 403, "origin"),
        ({"path": "/omi/stt?sample_rate=7"}, 422, "sample_rate"),
        ({"path": "/omi/stt?channels=2"}, 422, "mono"),
    ]:
        with pytest.raises(InvalidStatus) as refused:
            await dial(world, **options)
        response = refused.value.response
        assert (response.status_code, cause in response.body.decode()) == (status, True), options

    async with dial(world) as socket:
        await socket.send(bytes(1_000_002))
        with pytest.raises(ConnectionClosedError, match="1,000,000 bytes"):
            await socket.recv()

    async with httpx.AsyncClient(base_url=world.voice.base_url, verify=False) as phone:
        ours = f"/omi/{secret(world)}/inference"
        for path, request, status in [
            (
                "/inference",
                {"files": {"file": b"x"}, "headers": {"Authorization": "Bearer x"}},
                401,
            ),
            (ours, {"files": {"file": b"not audio"}}, 415),
            (ours, {"files": {"file": recording("statement")}}, 413),
            (ours, {"files": {"language": (None, "en")}}, 422),
            (ours, {"content": b"x", "headers": {"Content-Type": "multipart/form-data"}}, 400),
            (ours, {"content": b"", "headers": {"Origin": "https://elsewhere.example"}}, 403),
        ]:
            assert (await phone.post(path, **request)).status_code == status, request
    assert (await world.voice.get("/v1/inputs")).json()["inputs"] == []
