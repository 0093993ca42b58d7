"""Speech as an HTTP reply in one of OpenAI's formats, sent as it is made."""

import asyncio
import json
from base64 import b64encode
from collections.abc import AsyncIterator
from io import BytesIO, RawIOBase
from typing import Any

import av
from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse, format_sse_event

from annie.core.wire.speech import MEDIA_TYPES, SPEECH_RATE, SoundFormat, Speech
from annie.voice.speech.audio import Audio

_FORMATS: dict[SoundFormat, tuple[str, str]] = {
    "mp3": ("mp3", "libmp3lame"),
    "opus": ("ogg", "libopus"),
    "aac": ("adts", "aac"),
    "flac": ("flac", "flac"),
    "wav": ("wav", "pcm_s16le"),
    "pcm": ("s16le", "pcm_s16le"),
}
_WHOLE = ("wav", "flac")
"""Their headers state the length, so nothing can be sent before the end."""


class _Pipe(RawIOBase):
    """It cannot seek, so the encoder never goes back to what has been sent."""

    def __init__(self) -> None:
        self.written = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.written += data
        return len(data)


async def sound_reply(sounds: AsyncIterator[Audio], speech: Speech) -> StreamingResponse:
    pieces = _encoded(sounds, speech.response_format)
    first = await anext(pieces)  # A failure to speak still gets its own status.

    async def body() -> AsyncIterator[bytes]:
        yield first
        async for piece in pieces:
            yield piece

    if speech.stream_format == "sse":
        return EventSourceResponse(_events(body()))
    return StreamingResponse(body(), media_type=MEDIA_TYPES[speech.response_format])


async def _events(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    async for piece in pieces:
        delta = {"type": "speech.audio.delta", "audio": b64encode(piece).decode()}
        yield format_sse_event(data_str=json.dumps(delta))
    yield format_sse_event(data_str=json.dumps({"type": "speech.audio.done"}))


async def _encoded(sounds: AsyncIterator[Audio], sound_format: SoundFormat) -> AsyncIterator[bytes]:
    container_name, codec = _FORMATS[sound_format]
    whole, pipe = BytesIO(), _Pipe()
    with av.open(whole if sound_format in _WHOLE else pipe, "w", container_name) as container:
        stream = container.add_stream(codec, rate=SPEECH_RATE, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = 32_000 if sound_format == "opus" else 64_000
        if sound_format == "opus":  # The default of 10 takes much longer, for speech to no gain.
            stream.options = {"compression_level": "5"}
        async for sound in sounds:
            frame = av.AudioFrame.from_ndarray(sound.reshape(1, -1), format="flt", layout="mono")
            frame.sample_rate = SPEECH_RATE
            container.mux(await asyncio.to_thread(stream.encode, frame))
            if pipe.written:
                yield bytes(pipe.written)
                pipe.written.clear()
        container.mux(stream.encode(None))
    yield whole.getvalue() or bytes(pipe.written)
