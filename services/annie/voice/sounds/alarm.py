"""A smoke alarm: one high tone that goes on and off in a known rhythm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from annie.voice.sounds.frames import FRAME, FRAMES_A_SECOND, Flags, Numbers, decibels, spectra_of
from annie.voice.speech.audio import RATE

Bins = NDArray[np.intp]

_LOW, _ABOVE_SPEECH, _LOWEST, _HIGHEST, _TOP = (
    hertz * FRAME // RATE for hertz in (150, 2000, 2350, 3700, 3900)
)
_WARBLE = 160 * FRAME // RATE  # To either side.
_PURE = 0.55  # The tone's share of all that is above `_ABOVE_SPEECH`.
_FAINTEST = -65
_AUDIBLE = 0.01  # Its share of the whole sound.
_FEWEST_FRAMES = 0.5 * FRAMES_A_SECOND
_SWING = 4  # Decibels up or down. Echoes fill the gaps, so a beep seldom ends in silence.
_SAME_SOURCE = 10  # Decibels between two beeps of one alarm.
_STRAY = 2  # A beep this much fainter is an echo or a voice, and breaks no rhythm.
_HARMONIC = 20  # Decibels above what lies between two harmonics.
_HIGHEST_HARMONIC = 13
_REMEMBERED = int(13 * FRAMES_A_SECOND)


@dataclass(frozen=True)
class Rhythm:
    """Times are in seconds, from one beep to the next."""

    beat: tuple[float, float]
    beeps: int
    """How many it takes to be sure: more than an appliance gives."""
    group: int = 0
    pause: tuple[float, float] = (0, 0)


_RHYTHMS = (
    Rhythm((0.83, 1.25), 5, group=3, pause=(1.6, 3.4)),  # T3, for smoke.
    Rhythm((0.15, 0.3), 8, group=4, pause=(4, 7)),  # T4, for carbon monoxide.
    # Without a pause. There are three, because the quickest beat decides how much is blurred.
    *(Rhythm((quickest, 1.3), 8) for quickest in (0.09, 0.2, 0.5)),
)
_SHORTEST_SECONDS = 4.3
_UNEVEN = 0.18
_BY_CHANCE = 0.6  # The share of beeps that talk over an alarm may happen to come with.


@dataclass(frozen=True)
class Beep:
    at: float
    level: float
    is_accompanied: bool
    """Something lower and louder came with it, as with a note or a syllable."""


class AlarmDetector:
    def __init__(self) -> None:
        self._spectra: Numbers = np.zeros((_REMEMBERED, _TOP), np.float32)
        self._tones = np.zeros(_REMEMBERED, int)

    def hears(self, frames: Numbers) -> bool:
        """Whether an alarm is sounding in these, the next frames."""
        spectra = spectra_of(frames, FRAME)[:, :_TOP]
        tones = _tones_in(spectra)
        self._spectra = np.concatenate([self._spectra[len(frames) :], spectra])
        self._tones = np.concatenate([self._tones[len(frames) :], tones])
        # A beep counts once it is over, which may be a moment after it was last heard.
        lately = np.sort(self._tones[-2 * len(frames) :])
        if not (lately := lately[lately > 0]).size:
            return False
        tone = lately[len(lately) // 2]
        if (is_tone := np.abs(self._tones - tone) <= _WARBLE).sum() < _FEWEST_FRAMES:
            return False
        # A warble's pitch is mostly at one end of its swing, so the band is centred anew.
        tone = round(self._tones[is_tone].mean())
        own = self._spectra[:, tone - _WARBLE : tone + _WARBLE + 1].sum(axis=1)
        lower = self._spectra[:, _LOW:_ABOVE_SPEECH].sum(axis=1)
        is_tone = np.abs(self._tones - tone) <= _WARBLE
        kept = [one for one in _RHYTHMS if _follows(one, list(_beeps(one, own, lower, is_tone)))]
        # Music has an even beat too, but not an alarm's pauses.
        return any(one.group or not _tops_a_note(self._spectra[is_tone], tone) for one in kept)


def _beeps(rhythm: Rhythm, own: Numbers, lower: Numbers, is_tone: Flags) -> Iterator[Beep]:
    """From the power at the tone and below it, blurred so that echoes split no beep in two."""
    blur = np.hanning(int(0.7 * rhythm.beat[0] * FRAMES_A_SECOND) + 2)
    is_outdone = lower > own
    own, lower = (np.convolve(power, blur / blur.sum(), "same") for power in (own, lower))
    levels = decibels(own)
    for trough, peak, end in _swings(levels.tolist()):
        if not is_tone[trough:end].any():
            continue
        on = trough + np.flatnonzero(levels[trough:end] > levels[peak] - _SWING)
        if is_tone[on].mean() >= 0.5:
            rose_too = lower[peak] - lower[trough] > own[peak] - own[trough]
            is_accompanied = rose_too and bool(is_outdone[on].all())
            yield Beep(on.mean() / FRAMES_A_SECOND, levels[peak], is_accompanied)


def _tones_in(spectra: Numbers) -> Bins:
    """The bin of each frame's tone, or 0 if it has none."""
    near = spectra[:, _LOWEST - _WARBLE : _HIGHEST + _WARBLE + 1]
    powers = sliding_window_view(near, 2 * _WARBLE + 1, axis=1).sum(axis=2)
    peaks = _ABOVE_SPEECH + spectra[:, _ABOVE_SPEECH:].argmax(axis=1)
    power = powers.max(axis=1)
    is_pure = power > _PURE * spectra[:, _ABOVE_SPEECH:].sum(axis=1)
    is_loud = (decibels(power) > _FAINTEST) & (power > _AUDIBLE * spectra[:, _LOW:].sum(axis=1))
    is_ours = (peaks >= _LOWEST) & (peaks <= _HIGHEST) & ~_is_overtone(spectra, peaks)
    return np.asarray(peaks * (is_pure & is_loud & is_ours))


def _is_overtone(spectra: Numbers, peaks: Bins) -> Flags:
    """Of a lower tone, such as a reversing lorry's, which a room's echoes may have weakened."""
    frames, bases = np.arange(len(peaks)), _LOW + spectra[:, _LOW:_ABOVE_SPEECH].argmax(axis=1)
    times = np.round(peaks / bases)
    is_multiple = (times <= 4) & (np.abs(peaks / times - bases) <= 1)
    return np.asarray(is_multiple & (4 * spectra[frames, bases] > spectra[frames, peaks]))


def _tops_a_note(spectra: Numbers, tone: int) -> bool:
    """Whether the lower harmonics of some note sounded all along with the tone."""
    powers = spectra.mean(axis=0)
    peak = tone - _WARBLE + powers[tone - _WARBLE : tone + _WARBLE + 1].argmax()
    exact = np.average([peak - 1, peak, peak + 1], weights=powers[peak - 1 : peak + 2])
    levels = decibels(powers)
    for number in range(2, _HIGHEST_HARMONIC + 1):
        steps = np.round(np.arange(1, number, 0.5) * exact / number).astype(int)
        if np.percentile(levels[steps[::2]] - levels[steps[1::2]], 30) > _HARMONIC:
            return True
    return False


def _swings(levels: list[float]) -> Iterator[tuple[int, int, int]]:
    """Off until the level rises, on until it falls. Yields where each began, peaked and ended."""
    is_on, trough, peak = False, 0, 0
    for now, level in enumerate(levels):
        if is_on and level > levels[peak]:
            peak = now
        elif is_on and level < levels[peak] - _SWING:
            yield trough, peak, now
            is_on, trough = False, now
        elif not is_on and level <= levels[trough]:
            trough = now
        elif not is_on and level > levels[trough] + _SWING:
            is_on, peak = True, now


def _follows(rhythm: Rhythm, beeps: Sequence[Beep]) -> bool:
    """The state is the run of beeps that have kept the rhythm; one that breaks it starts anew."""
    run = list(beeps[:1])
    for beep in beeps[1:]:
        gap, fainter = beep.at - run[-1].at, run[-1].level - beep.level
        if _is_due(rhythm, run, gap) and abs(fainter) < _SAME_SOURCE:
            run.append(beep)
        elif fainter < _STRAY or gap > max(*rhythm.beat, *rhythm.pause):
            run = [beep]
        is_long = len(run) >= rhythm.beeps and run[-1].at - run[0].at >= _SHORTEST_SECONDS
        if is_long and sum(one.is_accompanied for one in run) <= _BY_CHANCE * len(run):
            return True
    return False


def _is_due(rhythm: Rhythm, run: Sequence[Beep], gap: float) -> bool:
    if rhythm.group:
        least, most = rhythm.beat if len(run) % rhythm.group else rhythm.pause
        return least <= gap <= most
    usual = (run[-1].at - run[0].at) / (len(run) - 1) if len(run) > 1 else gap
    return rhythm.beat[0] <= gap <= rhythm.beat[1] and abs(gap - usual) <= _UNEVEN * usual
