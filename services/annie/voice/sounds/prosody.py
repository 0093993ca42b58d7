"""How something was said: its pace, pitch and energy, and whether it was whispered."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from annie.core.wire.heard import Prosody
from annie.voice.speech.audio import RATE, Audio

_FRAME, _HOP = 800, 160
_LAGS = slice(RATE // 450, RATE // 60)


def is_whispered(clip: Audio) -> bool:
    if len(clip) < 4 * _FRAME or not clip.any():
        return False
    return bool(np.mean(_pitches(clip) > 0) < 0.1)


def prosody_of(clip: Audio, text: str) -> Prosody | None:
    """None when there is too little to measure."""
    if len(clip) < 4 * _FRAME or not clip.any() or not text.split():
        return None
    pitches = _pitches(clip)
    return Prosody(
        pace=round(len(text.split()) * 60 * RATE / len(clip), 1),
        pitch=round(float(np.median(pitches[pitches > 0])), 1) if pitches.any() else None,
        energy=round(float(10 * np.log10(np.mean(clip**2))), 1),
    )


def _pitches(clip: Audio) -> Audio:
    """Of the louder half of the frames; 0 where there is none."""
    frames = sliding_window_view(clip, _FRAME)[::_HOP] * np.hanning(_FRAME)
    echoes = np.fft.irfft(np.abs(np.fft.rfft(frames, 2048)) ** 2)
    echoes = echoes[echoes[:, 0] >= np.median(echoes[:, 0])]
    is_voiced = echoes[:, _LAGS].max(axis=1) > 0.6 * echoes[:, 0]
    pitches = is_voiced * RATE / (echoes[:, _LAGS].argmax(axis=1) + _LAGS.start)
    return np.asarray(pitches, np.float32)
