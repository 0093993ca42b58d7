"""A stand-in for the pendant: real codecs, in the pendant's own framing."""

import asyncio
from contextlib import asynccontextmanager

import av
import numpy as np

from annie.cli.listening.pendant import AUDIO, BATTERY, CODEC
from annie.core.errors import Unavailable

CODECS = {
    0: ("pcm_s16le", 16_000, 10),
    1: ("pcm_s16le", 8000, 10),
    10: ("pcm_mulaw", 16_000, 10),
    11: ("pcm_mulaw", 8000, 10),
    20: ("libopus", 16_000, 10),
    21: ("libopus", 16_000, 20),
}


def encoded(sound, codec_id):
    """`sound` is at the codec's rate."""
    name, rate, milliseconds = CODECS[codec_id]
    encoder = av.CodecContext.create(name, "w")
    encoder.sample_rate, encoder.layout, encoder.format = rate, "mono", "s16"
    if name == "libopus":
        encoder.bit_rate = 32_000
        encoder.options = {"application": "lowdelay", "frame_duration": str(milliseconds)}
    samples, size = np.frombuffer(sound, "<i2"), rate * milliseconds // 1000
    frames = []
    for start in range(0, len(samples) - size + 1, size):
        frame = av.AudioFrame.from_ndarray(samples[None, start : start + size], "s16", "mono")
        frame.sample_rate, frame.pts = rate, start
        frames += map(bytes, encoder.encode(frame))
    return frames


def notifications(frames, first=65_500, room=60):
    """The counter soon wraps, and a frame that is longer than `room` comes in fragments."""
    fragments = [
        (index, frame[start : start + room])
        for frame in frames
        for index, start in enumerate(range(0, len(frame), room))
    ]
    return [
        (counter % 65_536).to_bytes(2, "little") + bytes([index]) + fragment
        for counter, (index, fragment) in enumerate(fragments, first)
    ]


class Pendant:
    def __init__(self, codec_id=21, battery=12, absent_for=0):
        self.values = {CODEC: bytes([codec_id]), BATTERY: bytes([battery])}
        self.absent_for = absent_for
        self.lost = asyncio.Event()
        self.notify = None

    @asynccontextmanager
    async def connect(self):
        if self.absent_for:
            self.absent_for -= 1
            raise Unavailable("The pendant is not in reach.")
        self.lost.clear()
        yield self

    async def read(self, characteristic):
        return self.values[characteristic]

    async def subscribe(self, characteristic, on_value):
        assert characteristic == AUDIO
        self.notify = on_value

    def walk_away(self):
        self.notify = None
        self.lost.set()
