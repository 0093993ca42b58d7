"""Sound as short overlapping frames, and the level and pitch of each."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from annie.voice.speech.audio import RATE, Audio

Numbers = NDArray[np.floating]
Flags = NDArray[np.bool_]

FRAME, HOP = 512, 256
FRAMES_A_SECOND = RATE / HOP

_SILENCE = 1e-12
_NEARLY = 0.9  # A voice repeats after two periods as well as after one, so the first good lag wins.


def frames_of(audio: Audio, size: int) -> Numbers:
    frames = sliding_window_view(audio, size)[::HOP]
    return np.asarray(frames - frames.mean(axis=1, keepdims=True))


def decibels(power: Numbers) -> Numbers:
    return np.asarray(10 * np.log10(power + _SILENCE))


def spectra_of(frames: Numbers, size: int) -> Numbers:
    """Each frame's power by frequency, padded to `size`. A row adds up to its mean square."""
    window = np.hanning(frames.shape[1]).astype(np.float32)
    scale = 2 / size / float(window @ window)
    return np.asarray(np.abs(np.fft.rfft(frames * window, size)) ** 2 * scale)


def echoes_of(spectra: Numbers) -> Numbers:
    """How like itself each frame is after each lag, up to 1."""
    echoes = np.fft.irfft(spectra)
    return np.asarray(echoes / (echoes[:, :1] + _SILENCE**2))


def pitches_of(spectra: Numbers, size: int, lowest: int, highest: int) -> tuple[Numbers, Numbers]:
    """In hertz, with how periodic each frame is. `size` is a frame's, before padding."""
    padded = 2 * (spectra.shape[1] - 1)
    lags = np.arange(RATE // highest - 1, RATE // lowest + 2)
    taper = echoes_of(spectra_of(np.ones((1, size), np.float32), padded))
    echoes = echoes_of(spectra)[:, lags] / taper[:, lags]
    before, at, after = echoes[:, :-2], echoes[:, 1:-1], echoes[:, 2:]
    is_peak = (at > before) & (at >= after)
    shift = is_peak * (after - before) / np.maximum(2 * (2 * at - before - after), _SILENCE)
    heights, periods = is_peak * (at + shift * (after - before) / 4), lags[1:-1] + shift
    best = np.arange(len(at)), np.argmax(heights >= _NEARLY * heights.max(axis=1)[:, None], axis=1)
    return RATE / periods[best], heights[best]
