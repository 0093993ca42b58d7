"""How something was said: its pace, pitch and energy, and whether it was whispered."""

import numpy as np

from annie.core.wire.heard import Prosody
from annie.core.words import words
from annie.voice.sounds.frames import HOP, Numbers, decibels, frames_of, pitches_of, spectra_of
from annie.voice.speech.audio import RATE, Audio

_FRAME, _PADDED = 768, 2048  # Three periods of a deep voice.
_LOWEST, _HIGHEST = 60, 500
_RUMBLE, _HARMONICS, _FORMANT, _TOP = (hertz * _PADDED // RATE for hertz in (75, 2000, 320, 4000))
_SHORTEST, _LONGEST = RATE // 5, 60 * RATE
_SILENT = -90
_STANDS_OUT = 8  # Decibels above the room. With less, noise would hide the voice of any speaker.
_BREATH = 0.54
_PERIODIC = 0.6
_FEWEST_VOICED = 4


def is_whispered(clip: Audio) -> bool:
    """Whether its loudest moments, which are its vowels, have no voice in them. In doubt, no."""
    spectra = _spectra(clip)
    return spectra is not None and _is_breath(spectra)


def prosody_of(clip: Audio, text: str) -> Prosody | None:
    """None when there is too little to measure. Silence at either end does not count."""
    spectra, count = _spectra(clip), len(words(text))
    if spectra is None or not count:
        return None
    powers = spectra.sum(axis=1)
    levels = decibels(powers)
    room, loud = np.percentile(levels, [10, 95])
    speech = np.flatnonzero(levels >= max(loud - 25, min(room + 6, loud - 6)))
    # Only the first minute is examined, but the words are those of all of it.
    samples = (speech[-1] - speech[0] + 1) * HOP + max(len(clip) - _LONGEST, 0)
    return Prosody(
        pace=round(float(60 * count * RATE / max(samples, _SHORTEST)), 1),
        pitch=None if _is_breath(spectra) else _median_pitch(spectra[speech]),
        energy=round(float(decibels(powers[speech].mean())), 1),
    )


def _spectra(clip: Audio) -> Numbers | None:
    if len(clip) < _SHORTEST:
        return None
    spectra = spectra_of(frames_of(clip[:_LONGEST], _FRAME), _PADDED)
    spectra[:, :_RUMBLE] = 0
    return spectra if decibels(spectra.sum(axis=1)).max() > _SILENT else None


def _median_pitch(spectra: Numbers) -> float | None:
    pitches, periodicity = pitches_of(spectra, _FRAME, _LOWEST, _HIGHEST)
    voiced = pitches[periodicity > _PERIODIC]
    return round(float(np.median(voiced)), 1) if len(voiced) >= _FEWEST_VOICED else None


def _is_breath(spectra: Numbers) -> bool:
    levels = decibels(spectra[:, :_TOP].sum(axis=1))
    lowest, quiet, loud, loudest = np.percentile(levels, [10, 15, 65, 90])
    if loudest - lowest < _STANDS_OUT:
        return False
    room, vowels = spectra[levels <= quiet].mean(axis=0), spectra[levels >= loud]
    _, periodicity = pitches_of(np.maximum(vowels - room, 0), _FRAME, _LOWEST, _HIGHEST)
    # Breath through a narrow formant rings almost periodically, so harmonics count for more.
    voicing = np.percentile(_harmonicity(vowels, room), 70) + 0.3 * np.percentile(periodicity, 60)
    return bool(voicing < _BREATH)


def _harmonicity(spectra: Numbers, room: Numbers) -> Numbers:
    """How evenly spaced each frame's peaks are, with formants and the room's hum divided out."""
    spectra, room = spectra[:, :_HARMONICS], room[:_HARMONICS]
    formants = _blurred(spectra)
    flat = np.sqrt(spectra / (formants + 3 * room + formants.max() * 1e-4 + 1e-20))
    ripple = flat - _blurred(flat)
    ripple[:, : _RUMBLE + 3] = 0
    combs = np.fft.irfft(ripple, _PADDED)[:, RATE // _HIGHEST : RATE // _LOWEST] * _PADDED / 2
    return np.asarray(combs.max(axis=1) / (np.abs(ripple).sum(axis=1) + 1e-9))


def _blurred(spectra: Numbers) -> Numbers:
    padded = np.pad(spectra, ((0, 0), (_FORMANT // 2 + 1, _FORMANT // 2)), mode="edge")
    width = padded.shape[1] - spectra.shape[1]
    sums = np.cumsum(padded, axis=1, dtype=np.float64)
    return np.asarray((sums[:, width:] - sums[:, :-width]) / width)
