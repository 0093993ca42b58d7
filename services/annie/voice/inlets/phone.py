"""Omi's custom transcription: the phone sends sound, and is sent the words.

The phone passes those words to Omi's cloud, so it gets only what passed the listening filter.
"""

import asyncio
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fastapi import WebSocket, WebSocketDisconnect

from annie.core.background import repeating
from annie.core.clock import Clock
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.fields import Wire
from annie.core.wire.heard import Turn
from annie.voice.inlets.frames import Gatherer, read_frames
from annie.voice.inlets.listener import Listener
from annie.voice.inlets.sources import Piece, Stream
from annie.voice.omi.receiver import Receiver
from annie.voice.speech.audio import RATE, Audio, to_pcm

MAX_SOCKETS = 4
_LONGEST_WAIT = 20


class Caption(Wire):
    text: str
    speaker: str = "SPEAKER_00"
    """Always the same: who spoke stays at home."""
    start: float
    end: float


class Captions(Wire):
    segments: list[Caption]


class Phone:
    def __init__(
        self, settings: Settings, clock: Clock, receiver: Receiver, listener: Listener
    ) -> None:
        self._replies = settings.omi_stt_replies
        self._clock = clock
        self._receiver = receiver
        self._listener = listener
        self._sockets: set[str] = set()
        self._polling = asyncio.Lock()
        self._last_poll: tuple[bytes, list[Turn], float] | None = None

    def forget(self) -> None:
        self._last_poll = None

    async def poll(self, clip: Audio) -> list[Caption]:
        """A sentence that the clip's end cuts is answered with the next clip."""
        pcm = to_pcm(clip)
        digest = hashlib.sha256(pcm).digest()
        piece = Piece("omi-inference")
        async with self._polling:
            began_at = self._clock.now().timestamp() - len(clip) / RATE
            turns: list[Turn] = []
            with self._listener.followed(piece.stream, turns.extend):
                await self._receiver.audio(pcm, RATE, None, piece)
                await self._catch_up(piece.stream)
            if not turns and self._last_poll and self._last_poll[0] == digest:
                _, turns, began_at = self._last_poll  # A retry: the phone missed the reply.
            self._last_poll = digest, turns, began_at
        return self._captions(turns, began_at)

    async def stream(self, socket: WebSocket, rate: int) -> float:
        """Until the phone hangs up. Returns the seconds of sound that it sent."""
        words: asyncio.Queue[list[Turn]] = asyncio.Queue()
        began_at = self._clock.now().timestamp()

        async def reply() -> None:
            captions = self._captions(await words.get(), began_at)
            with suppress(WebSocketDisconnect, RuntimeError):  # The words are kept all the same.
                if captions:
                    await socket.send_text(Captions(segments=captions).model_dump_json())
            words.task_done()

        with self._own_stream() as stream, self._listener.followed(stream, words.put_nowait):
            await socket.accept()
            gatherer = Gatherer(self._receiver, self._listener, stream, rate)
            async with repeating(replies=reply):
                try:
                    async with repeating(pieces=gatherer.step):
                        is_waiting = await read_frames(socket, gatherer)
                finally:
                    await gatherer.deliver(is_last=True)
                if is_waiting:
                    await self._catch_up(stream)
                    await words.join()
                    with suppress(WebSocketDisconnect, RuntimeError):
                        await socket.close()
        return gatherer.seconds

    @contextmanager
    def _own_stream(self) -> Iterator[Stream]:
        """A second phone, or a socket that is not yet known to be dead, gets its own."""
        names = ["omi-stt", *(f"omi-stt:{number}" for number in range(2, MAX_SOCKETS + 1))]
        source = next((name for name in names if name not in self._sockets), None)
        if source is None:
            raise Refused(429, f"At most {MAX_SOCKETS} phones can stream at once.", retry_after=20)
        self._sockets.add(source)
        try:
            yield Stream(source)
        finally:
            self._sockets.remove(source)

    async def _catch_up(self, stream: Stream) -> None:
        with suppress(TimeoutError):  # The sound is on disk, and is heard even so.
            async with asyncio.timeout(_LONGEST_WAIT):
                await self._listener.caught_up(stream)

    def _captions(self, turns: list[Turn], began_at: float) -> list[Caption]:
        return [
            Caption(
                text=turn.text,
                start=round(max(turn.said_at.timestamp() - began_at, 0), 2),
                end=round(max(turn.ended_at.timestamp() - began_at, 0), 2),
            )
            for turn in turns
            if self._replies
        ]
