from pathlib import Path

import numpy as np
import soxr

from annie.voice.speech.audio import RATE, from_file
from annie.voice.speech.whisper import Utterance


def recording(name):
    return (Path(__file__).with_name("speech") / f"{name}.ogg").read_bytes()


def pcm(name, rate=RATE):
    with (Path(__file__).with_name("speech") / f"{name}.ogg").open("rb") as file:
        return as_pcm(soxr.resample(from_file(file), RATE, rate))


def hiss(seconds, rate=RATE, seed=0):
    return as_pcm(np.random.default_rng(seed).normal(0, 0.002, int(seconds * rate)))


def as_pcm(samples):
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def bursts(sound, rate=RATE):
    return [sound[start : start + 2 * rate] for start in range(0, len(sound), 2 * rate)]


STATEMENT = "I left the spare key under the blue flower pot beside the garden gate."
QUESTION = "Where did I leave the spare key?"


class ByLength:
    """Knows the two recordings by their length, so a clip that was cut or mixed shows."""

    clips = 0

    def recognise(self, clip, order):
        self.clips += 1
        seconds = len(clip) / RATE
        text = STATEMENT if 3.9 < seconds < 4.8 else QUESTION if 1.8 < seconds < 2.7 else "Garbled."
        return [Utterance(text, 0, seconds)]

    def warm(self):
        pass
