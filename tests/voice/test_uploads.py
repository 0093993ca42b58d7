import wave
from io import BytesIO

import openai
import pytest

from annie.voice.speech.audio import RATE
from annie.voice.speech.whisper import Urgency, Utterance, Word
from tests.support.sound import pcm, recording


class Scripted:
    def __init__(self):
        self.orders, self.seconds = [], []

    def recognise(self, clip, order):
        self.orders.append(order)
        self.seconds.append(len(clip) / RATE)
        words = (Word(" Hello,", 0.5, 1), Word(" Ines.", 1, 1.5)) if order.timed_words else ()
        return [Utterance("Hello, Ines.", 0.5, 1.5, words)]


@pytest.fixture
async def transcriptions(world):
    world.recogniser = Scripted()
    await world.start("voice")
    token = world.settings.token.get_secret_value()
    async with openai.AsyncOpenAI(base_url=f"{world.voice.base_url}/v1", api_key=token) as client:
        yield client.audio.transcriptions


async def test_the_openai_client_gets_every_format(world, transcriptions):
    async def send(**fields):
        return await transcriptions.create(model="whisper-1", file=recording("question"), **fields)

    ignored = {"temperature": 0.2, "chunking_strategy": "auto", "include": ["logprobs"]}
    assert (await send(prompt="Ines", language="pt-BR", **ignored)).text == "Hello, Ines."
    (order,) = world.recogniser.orders
    assert (order.language, order.hints, order.urgency) == ("pt", ("Ines",), Urgency.ASKED)

    assert await send(response_format="text") == "Hello, Ines."
    srt, vtt = await send(response_format="srt"), await send(response_format="vtt")
    assert srt == "1\n00:00:00,500 --> 00:00:01,500\nHello, Ines.\n\n"
    assert vtt == "WEBVTT\n\n1\n00:00:00.500 --> 00:00:01.500\nHello, Ines.\n\n"
    timed = await send(response_format="verbose_json", timestamp_granularities=["word", "segment"])
    assert [(word.word, word.start) for word in timed.words] == [("Hello,", 0.5), ("Ines.", 1)]
    assert [(segment.text, segment.end) for segment in timed.segments] == [("Hello, Ines.", 1.5)]
    with pytest.raises(openai.UnprocessableEntityError) as refusal:
        await send(response_format="diarized_json")
    assert "response_format" in refusal.value.body["detail"]


async def test_a_long_upload_gives_way_and_no_sentence_is_cut_between_blocks(world, transcriptions):
    sentence, file = pcm("statement"), BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        for start in (58, 119):
            wav.writeframes(bytes(2 * (start * RATE - wav.tell())) + sentence)

    timed = await transcriptions.create(
        model="whisper-1", file=file.getvalue(), response_format="verbose_json"
    )

    length = len(sentence) / 2 / RATE
    assert [segment.start for segment in timed.segments] == pytest.approx([58.5, 119.5], abs=0.5)
    assert world.recogniser.seconds == pytest.approx([length, length], abs=0.8)
    assert timed.duration == pytest.approx(119 + length)
    assert {order.urgency for order in world.recogniser.orders} == {Urgency.BULK}
