"""The wire: binary frames are PCM, text frames are JSON."""

import json
import time
from collections.abc import Callable
from contextlib import suppress

from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    InterruptionFrame,
    OutputAudioRawFrame,
    OutputTransportMessageFrame,
    OutputTransportMessageUrgentFrame,
)
from pipecat.serializers.base_serializer import FrameSerializer
from websockets.frames import CloseCode

from annie.core.wire.talk import MAX_FRAME_BYTES, Signal
from annie.voice.speech.audio import RATE
from annie.voice.talk.pipeline.frames import Hush

MOST_AHEAD = 120
"""Seconds of sound that may be sent before their time. More would only pile up in memory."""
_LEAST_COST = 0.002


class PcmSerializer(FrameSerializer):
    def __init__(self, refuse: Callable[[str, int], None]) -> None:
        super().__init__()
        self._refuse = refuse
        self._due = 0.0

    async def serialize(self, frame: Frame) -> str | bytes | None:
        match frame:
            case OutputAudioRawFrame():
                return frame.audio
            case InterruptionFrame():
                return Signal(type="flush").model_dump_json()
            case OutputTransportMessageFrame() | OutputTransportMessageUrgentFrame():
                return str(frame.message.model_dump_json())
        return None

    async def deserialize(self, data: str | bytes) -> Frame | None:
        self._due = max(self._due, time.monotonic()) + max(len(data) / 2 / RATE, _LEAST_COST)
        if len(data) > MAX_FRAME_BYTES:
            limit = f"A frame may hold {MAX_FRAME_BYTES} bytes at most."
            self._refuse(limit, CloseCode.MESSAGE_TOO_BIG)
        elif self._due - time.monotonic() > MOST_AHEAD:
            limit = (
                f"The sound is over {MOST_AHEAD} seconds ahead of its time. Send it as it comes."
            )
            self._refuse(limit, CloseCode.POLICY_VIOLATION)
        elif isinstance(data, str):
            with suppress(ValueError, RecursionError):
                if json.loads(data) == {"type": "interrupt"}:
                    return Hush()
            self._refuse('The only text frame is {"type": "interrupt"}.', CloseCode.INVALID_DATA)
        elif len(data) % 2:
            self._refuse(
                "Samples are 16-bit, but a frame had an odd length.", CloseCode.INVALID_DATA
            )
        else:
            return InputAudioRawFrame(data, RATE, 1)
        return None
