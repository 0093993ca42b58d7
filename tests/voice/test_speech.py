import asyncio
import base64
import json
import wave
from io import BytesIO

import numpy as np
from openai import AsyncOpenAI

from annie.cli.processes.downloading import fetch_her_voice
from annie.core.home import open_home
from annie.voice.speech import speaker
from annie.voice.speech.audio import RATE, from_file


async def test_the_openai_client_gets_speech_whole_and_streamed(world):
    await world.start("voice")
    asked = {"model": "tts-1", "voice": "alloy", "input": "Hello. Goodbye."}
    token = world.settings.token.get_secret_value()

    async with AsyncOpenAI(base_url=f"{world.voice.base_url}/v1", api_key=token) as client:
        whole = await client.audio.speech.create(**asked, response_format="wav")
        streaming = client.audio.speech.with_streaming_response
        async with streaming.create(**asked) as response:
            mp3 = b"".join([piece async for piece in response.iter_bytes()])
        async with streaming.create(**asked, response_format="opus", stream_format="sse") as events:
            *deltas, done = [json.loads(line[5:]) async for line in events.iter_lines() if line]

    with wave.open(BytesIO(whole.content)) as wav:
        assert 1 < wav.getnframes() / wav.getframerate() < 4
    opus = b"".join(base64.b64decode(delta["audio"]) for delta in deltas)
    for sound in (from_file(BytesIO(mp3)), from_file(BytesIO(opus))):
        assert 1 < len(sound) / RATE < 4 and sound.max() > 0.3
    assert done["type"] == "speech.audio.done"

    world.configure(kokoro_model=str(world.home / "missing.onnx"))
    await world.restart("voice")
    refused = await world.voice.post("/v1/audio/speech", json=asked)
    assert (refused.status_code, "ANNIE_KOKORO_MODEL" in refused.text) == (503, True)


def test_a_voice_that_cannot_be_fetched_does_not_stop_the_start(tmp_path, capsys):
    fetch_her_voice(open_home(tmp_path).model_copy(update={"piper_voice": "no such voice"}))

    assert "cannot speak yet" in "".join(capsys.readouterr())


async def test_a_long_text_gives_way_to_a_live_turn(tmp_path, monkeypatch):
    said = []

    def voice(phrase, _speed):
        said.append(phrase)
        return np.zeros(1, np.float32)

    monkeypatch.setattr(speaker, "load_voice", lambda _: voice)
    monkeypatch.setattr(speaker, "_WAY_SECONDS", 0.2)
    hers = speaker.Speaker(open_home(tmp_path))
    reading = hers.read_out("One. Two.", 1)
    await anext(reading)

    hers.make_way()
    await asyncio.gather(anext(reading), hers.say_now("Live."))

    assert said == ["One.", "Live.", "Two."]
    hers.close()
