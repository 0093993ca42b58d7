"""The frames of the phone's socket."""

import asyncio
import json

from fastapi import WebSocket

from annie.core.background import to_the_end
from annie.core.wire.inlets import HURRIED_SECONDS, PIECE_SECONDS
from annie.voice.inlets.listener import Listener
from annie.voice.inlets.sources import Piece, Stream
from annie.voice.omi.receiver import Receiver

MAX_FRAME_BYTES = 1_000_000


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

    async def add(self, frame: bytes) -> None:
        self._sound += frame
        if len(self._sound) >= MAX_FRAME_BYTES:
            await self.deliver()

    async def step(self) -> None:
        for _ in range(round(PIECE_SECONDS / HURRIED_SECONDS)):
            await asyncio.sleep(HURRIED_SECONDS)
            if self._listener.in_speech(self._stream):
                break
        await to_the_end(self.deliver())

    async def deliver(self, *, is_last: bool = False) -> None:
        async with self._delivering:
            # An odd byte is half of a sample, whose other half is in the next frame.
            pcm = bytes(self._sound[: len(self._sound) // 2 * 2])
            if pcm or (is_last and self.seconds):
                piece = Piece(self._stream.source, is_last=is_last)
                await self._receiver.audio(pcm, self._rate, None, piece)
                del self._sound[: len(pcm)]
                self.seconds += len(pcm) / 2 / self._rate


async def read_frames(socket: WebSocket, gatherer: Gatherer) -> bool:
    """Returns whether the phone is still there for the last words."""
    while (message := await socket.receive())["type"] == "websocket.receive":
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


def _is_close(text: str) -> bool:
    """Other texts, such as `ButtonEvent`, are ignored: the Omi app acts on the button itself."""
    try:
        return bool(json.loads(text[:1000])["type"] == "CloseStream")
    except (ValueError, LookupError, TypeError, RecursionError):
        return False
