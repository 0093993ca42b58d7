"""Knowing her own voice when it comes back through the microphone."""

import numpy as np

from annie.voice.speech.audio import RATE, Audio

_BAND = (200, 7_000)
_FADE = RATE // 100
_STANDS_OUT = 12


def is_echo(heard: Audio, played: Audio) -> bool:
    """Whether `heard` holds a delayed copy of some part of `played`.

    With loudness taken out of every frequency, a copy lines up at one delay and nowhere else,
    whatever the room did to it. Another voice lines up nowhere, even with the same words.
    """
    if not (heard.any() and played.any()):
        return False
    size = 1 << (len(heard) + len(played)).bit_length()
    cross = np.fft.rfft(_faded(played), size) * np.fft.rfft(_faded(heard), size).conj()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    phases = cross / (np.abs(cross) + 1e-9) * ((_BAND[0] < hertz) & (hertz < _BAND[1]))
    match = np.abs(np.fft.irfft(phases, size))
    # Against the nearby delays only: all of them match a little where she was loud.
    best = int(match.argmax())
    near = match.take(range(best - RATE // 20, best + RATE // 20), mode="wrap")
    return bool(match[best] > _STANDS_OUT * np.median(near))


def _faded(audio: Audio) -> Audio:
    """Two cut edges would line up too."""
    from_edge = np.minimum(np.arange(len(audio)), np.arange(len(audio))[::-1])
    faded: Audio = audio * np.sin(np.pi / 2 * np.minimum(from_edge / _FADE, 1)) ** 2
    return faded
