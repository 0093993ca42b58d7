"""The frames of the phone's socket."""

import asyncio
import json
import time
import uuid

from fastapi import WebSocket
from starlette.types import Message

from annie.core.background import to_the_end
from annie.core.wire.inlets import HURRIED_SECONDS, PIECE_SECONDS
from annie.voice.inlets.listener import Listener
from annie.voice.inlets.sources import Piece, Stream
from annie.voice.omi.receiver import Receiver

MAX_FRAME_BYTES = 1_000_000
_HAD_TO_WAIT = 0.001


class Gatherer:
    """Frames are 10 or 20 ms long, and each write to the spool costs a sync."""

    def __init__(self, receiver: Receiver, listener: Listener, stream: Stream, rate: int) -> None:
        self._receiver = receiver
        self._listener = listener
        self._stream = stream
        self._rate = rate
        self._sound = bytearray()
        self._delivering = asyncio.Lock()
        self.seconds = 0.0

    @property
    def is_hurried(self) -> bool:
        return self._listener.in_speech(self._stream)

    async def add(self, frame: bytes) -> None:
        self._sound += frame
        if len(self._sound) >= MAX_FRAME_BYTES:
            await self.deliver()

    async def step(self) -> None:
        for _ in range(round(PIECE_SECONDS / HURRIED_SECONDS)):
            await asyncio.sleep(HURRIED_SECONDS)
            if self.is_hurried:
                break
        await to_the_end(self.deliver())

    async def deliver(self, *, is_last: bool = False) -> None:
        async with self._delivering:
            # An odd byte is half of a sample, whose other half is in the next frame.
            pcm = bytes(self._sound[: len(self._sound) // 2 * 2])
            if pcm or (is_last and self.seconds):
                piece = Piece(self._stream.source, is_last=is_last)
                # A socket never retries, so each piece has a key of its own.
                await self._receiver.audio(pcm, self._rate, uuid.uuid4().hex, piece)
                del self._sound[: len(pcm)]
                self.seconds += len(pcm) / 2 / self._rate


async def read_frames(socket: WebSocket, gatherer: Gatherer) -> bool:
    """Returns whether the phone is still there for the last words."""
    while (message := await _receive(socket, gatherer))["type"] == "websocket.receive":
        frame = message.get("bytes")
        if frame is None:
            if _is_close(message["text"]):
                return True
        elif len(frame) > MAX_FRAME_BYTES:
            await socket.close(1009, f"A frame may hold {MAX_FRAME_BYTES:,} bytes at most.")
            break
        else:
            await gatherer.add(frame)
    return False


async def _receive(socket: WebSocket, gatherer: Gatherer) -> Message:
    """Waking for each frame costs more than all the rest, so in silence they are let pile up."""
    asked_at = time.monotonic()
    message = await socket.receive()
    if time.monotonic() - asked_at > _HAD_TO_WAIT and not gatherer.is_hurried:
        await asyncio.sleep(HURRIED_SECONDS / 2)
    return message


def _is_close(text: str) -> bool:
    """Other texts, such as `ButtonEvent`, are ignored: the Omi app acts on the button itself."""
    try:
        return bool(json.loads(text[:1000])["type"] == "CloseStream")
    except (ValueError, LookupError, TypeError, RecursionError):
        return False
