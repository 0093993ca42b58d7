"""Her musings as quiet speech. Voice makes it when it is asked for, and nobody keeps it."""

import asyncio
import struct
import time
from collections.abc import AsyncIterator

from annie.core.clients import VoiceClient
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.awakening import Musing
from annie.core.wire.speech import SPEECH_RATE, SoundFormat, Speech
from annie.kernel.awakening.stage import Stage
from annie.kernel.awakening.waker import LONGEST

_BYTES_A_SECOND = 2 * SPEECH_RATE
_MOST_BYTES = int(LONGEST.total_seconds()) * _BYTES_A_SECOND
_PIECE = _BYTES_A_SECOND // 4
_LEAD_SECONDS = 2
_UNKNOWN_LENGTH = 2**32 - 1
_WAV_HEADER = struct.pack(
    "<4sI4s4sIHHIIHH4sI",
    *(b"RIFF", _UNKNOWN_LENGTH, b"WAVE", b"fmt ", 16, 1, 1, SPEECH_RATE, _BYTES_A_SECOND, 2, 16),
    *(b"data", _UNKNOWN_LENGTH),
)


async def sound_of(voice: VoiceClient, musing: Musing, sound_format: SoundFormat) -> bytes:
    return await voice.speak(Speech(input=musing.text, response_format=sound_format, quiet=True))


async def broadcast(settings: Settings, stage: Stage) -> AsyncIterator[bytes]:
    """A WAV file at the pace that it is heard, so that a skip or a forgetting ends it in time."""
    header, heard_until = _WAV_HEADER, 0.0
    async with VoiceClient(settings) as voice:
        async for piece in _pieces(voice, stage):
            heard_until = max(heard_until, time.monotonic())
            if not piece:  # A player gives up on a stream that sends nothing.
                piece = bytes(2 * int(max(_LEAD_SECONDS - _ahead(heard_until), 0) * SPEECH_RATE))
            yield header + piece
            header, heard_until = b"", heard_until + len(piece) / _BYTES_A_SECOND
            await asyncio.sleep(max(_ahead(heard_until) - _LEAD_SECONDS, 0))
    yield header


async def _pieces(voice: VoiceClient, stage: Stage) -> AsyncIterator[bytes]:
    """An empty one, while there is nothing to say."""
    left = _MOST_BYTES
    async for musing in stage.once():
        if musing is None:
            yield b""
        if musing is None or musing.speech is None:
            continue
        try:
            sound = await sound_of(voice, musing, "pcm")
        except Refused:
            if left == _MOST_BYTES:
                raise
            continue  # It is in a script that her voice cannot say.
        if (left := left - len(sound)) < 0:
            return
        for start in range(0, len(sound), _PIECE):
            if musing.id in stage.musings and stage.is_open:
                yield sound[start : start + _PIECE]


def _ahead(heard_until: float) -> float:
    return heard_until - time.monotonic()
