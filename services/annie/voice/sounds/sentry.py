"""One unbroken stream of sound, examined in the same steps however it was cut up."""

from typing import Literal

import numpy as np
import soxr

from annie.voice.sounds.alarm import AlarmDetector
from annie.voice.sounds.cry import CryDetector
from annie.voice.sounds.frames import FRAME, HOP, frames_of
from annie.voice.speech.audio import RATE, Audio, from_pcm

Sound = Literal["alarm", "cry"]

_STEP = 32 * HOP


class Sentry:
    def __init__(self, rate: int, sounds: set[Sound]) -> None:
        self.rate = rate
        self._resampler = soxr.ResampleStream(rate, RATE, 1)
        self._waiting: Audio = np.zeros(FRAME - HOP, np.float32)
        self._detectors: dict[Sound, AlarmDetector | CryDetector] = {
            sound: AlarmDetector() if sound == "alarm" else CryDetector() for sound in sounds
        }

    def hear(self, pcm: bytes) -> list[tuple[Sound, float]]:
        """Each sound that is recognised, with how many seconds before the end of `pcm`."""
        samples = from_pcm(pcm[: len(pcm) // 2 * 2], RATE)
        self._waiting = np.concatenate([self._waiting, self._resampler.resample_chunk(samples)])
        heard: list[tuple[Sound, float]] = []
        while len(self._waiting) >= (needed := _STEP + FRAME - HOP):
            frames = frames_of(self._waiting[:needed], FRAME)
            ago = (len(self._waiting) - needed) / RATE
            heard += [(sound, ago) for sound, one in self._detectors.items() if one.hears(frames)]
            self._waiting = self._waiting[_STEP:]
        return heard
