"""A sustained cry: a high, wavering voice, far louder than the room."""

import numpy as np

from annie.voice.sounds.frames import (
    FRAME,
    FRAMES_A_SECOND,
    Numbers,
    decibels,
    pitches_of,
    spectra_of,
)
from annie.voice.speech.audio import RATE

_ABOVE_THE_ROOM = 20
_QUIETEST_ROOM = -65
_ROOM_FRAMES = int(60 * FRAMES_A_SECOND)
_LATEST_FRAMES = int(5 * FRAMES_A_SECOND)
_LOWEST_CRY, _HIGHEST_CRY = 300, 1500
_PITCHES = 120, 3000  # Wider, or a man's voice and a bird's would be heard in the wrong octave.
_HIGHEST_OVERTONE = 3000  # Higher ones repeat between samples, which hides the first period.
_PERIODIC = 0.6
_LEAP = 0.05  # Of the pitch, between two frames: another note, or another sound.
_WAVERS = 1.05  # More than a musician's vibrato.
_SHORTEST_WAIL = 0.4 * FRAMES_A_SECOND
_SUSTAINED = 2 * FRAMES_A_SECOND


class CryDetector:
    def __init__(self) -> None:
        self._levels: Numbers = np.zeros(0)
        self._pitches: Numbers = np.zeros(_LATEST_FRAMES)

    def hears(self, frames: Numbers) -> bool:
        """Whether a cry is going on in these, the next frames."""
        levels = decibels(np.mean(frames**2, axis=1))
        self._levels = np.concatenate([self._levels, levels])[-_ROOM_FRAMES:]
        room = max(float(np.percentile(self._levels, 10)), _QUIETEST_ROOM)
        pitches = np.zeros(len(frames))
        if (is_loud := levels >= room + _ABOVE_THE_ROOM).any():
            spectra = spectra_of(frames[is_loud], 2 * FRAME)
            spectra[:, spectra.shape[1] * _HIGHEST_OVERTONE // (RATE // 2) :] = 0
            found, periodicity = pitches_of(spectra, FRAME, *_PITCHES)
            is_cry = (periodicity > _PERIODIC) & (found > _LOWEST_CRY) & (found < _HIGHEST_CRY)
            pitches[is_loud] = found * is_cry
        self._pitches = np.concatenate([self._pitches[len(frames) :], pitches])
        return bool(pitches.any()) and _wailing_frames(self._pitches) >= _SUSTAINED


def _wailing_frames(pitches: Numbers) -> int:
    leaps = 1 + np.flatnonzero(np.abs(np.diff(pitches)) > _LEAP * pitches[1:])
    held = [run for run in np.split(pitches, leaps) if len(run) >= _SHORTEST_WAIL]
    return sum(len(run) for run in held if np.quantile(run, 0.9) > _WAVERS * np.quantile(run, 0.1))
