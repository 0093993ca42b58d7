"""Invented sounds, from a seed: alarms, what might be taken for one, cries, rooms and whispers."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

import av
import numpy as np
import soxr
from numpy.random import Generator
from numpy.typing import NDArray

from annie.voice.speech.audio import RATE, Audio, from_file, to_pcm

LEAD_IN = 3

Wave = NDArray[Any]
Beats = Sequence[tuple[float, float]]
"""Seconds on, then seconds off."""


def ticks(seconds: float) -> Wave:
    return np.arange(int(seconds * RATE)) / RATE


def at_level(wave: Wave, decibels: float) -> Wave:
    """The level is that of its loud parts."""
    powers = (wave[: len(wave) // 800 * 800].reshape(-1, 800) ** 2).mean(axis=1)
    scaled: Wave = wave * 10 ** (decibels / 20) / np.sqrt(powers[powers > powers.max() / 30].mean())
    return scaled


def tone(hertz: Wave, overtones: Sequence[float] = (1,)) -> Wave:
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    parts = [a * np.sin(n * phase) * (n * hertz < RATE / 2) for n, a in enumerate(overtones, 1)]
    return np.asarray(np.sum(parts, axis=0))


def beeps(rng: Generator, beats: Beats, hertz: float = 0, overtones: Sequence[float] = ()) -> Wave:
    pace = rng.uniform(0.93, 1.07)
    gate = np.concatenate(
        [
            np.full(int(seconds * pace * rng.uniform(0.98, 1.02) * RATE), level)
            for beat in beats
            for level, seconds in zip((1.0, 0.0), beat, strict=True)
        ]
    )
    swing = np.sin(2 * np.pi * rng.uniform(8, 40) * np.arange(len(gate)) / RATE)
    warble = 0 if hertz else rng.choice([0, 0, 40, 120])
    pitch = (hertz or rng.uniform(2500, 3500)) + warble * swing
    return np.asarray(gate * tone(pitch, overtones or (1, *rng.uniform(0, 0.4, 2))))


def t3(rng: Generator, cycles: int = 4) -> Wave:
    return beeps(rng, [(0.5, 0.5), (0.5, 0.5), (0.5, 1.5)] * cycles)


def t4(rng: Generator) -> Wave:
    return beeps(rng, ([(0.1, 0.1)] * 3 + [(0.1, 5.0)]) * 3)


def fast_beeping(rng: Generator) -> Wave:
    beat, duty = rng.uniform(0.15, 0.7), rng.uniform(0.4, 0.7)
    return beeps(rng, [(beat * duty, beat * (1 - duty))] * int(16 / beat))


def single_beeps(rng: Generator) -> Wave:
    return beeps(rng, [(rng.uniform(0.05, 1), rng.uniform(2, 5)) for _ in range(5)])


def battery_chirp(rng: Generator) -> Wave:
    return beeps(rng, [(0.06, 30), (0.06, 1)])


def microwave(rng: Generator) -> Wave:
    beat = rng.uniform(0.1, 0.6), rng.uniform(0.1, 0.6)
    return beeps(rng, ([beat] * int(rng.integers(2, 5)) + [(beat[0], 10)]) * 2)


def kettle(rng: Generator) -> Wave:
    drift = np.interp(ticks(15), np.arange(16), rng.normal(0, 15, 16))
    return tone(rng.uniform(2500, 3500) + drift)


def reversing_lorry(rng: Generator) -> Wave:
    return beeps(rng, [(0.5, 0.5)] * 15, rng.uniform(850, 1500), (1, 0.4, 0.35, 0.1, 0.2))


def music(rng: Generator, seconds: float = 20) -> Wave:
    """Struck or held notes on a strict beat, often the same one again, over a bass and a drum."""
    beat, root = rng.uniform(0.2, 0.7), rng.uniform(200, 900)
    time, decay, stays = ticks(beat), rng.choice([0, 4, 12]), rng.choice([0.2, 0.6, 0.95])
    overtones = rng.uniform(0.3, 1, 10) / np.arange(1, 11)
    vibrato = 1 + rng.choice([0, 0.012]) * np.sin(2 * np.pi * 5.5 * time)
    shape = np.exp(-decay * time) * np.minimum(1, 60 * time) * (time < 0.85 * beat)
    bass, drum, notes, step = rng.choice([0, 0.5]), rng.choice([0, 0.3]), [], 0
    for _ in range(int(seconds / beat)):
        step = step if rng.random() < stays else rng.choice([0, 2, 4, 5, 7, 9, 11, 12])
        note = tone(root * 2 ** (step / 12) * vibrato, overtones.tolist())
        note += bass * np.sin(2 * np.pi * root / 4 * time)
        notes.append(note * shape + drum * rng.normal(size=len(time)) * np.exp(-40 * time))
    return np.concatenate(notes)


def birdsong(rng: Generator) -> Wave:
    """Phrases of one or two gliding syllables, repeated."""
    phrases: list[Wave] = []
    while sum(map(len, phrases)) < 20 * RATE:
        lengths, rest = rng.uniform(0.04, 0.3, rng.integers(1, 3)), rng.uniform(0.03, 0.25)
        glides = [np.interp(ticks(one), (0, one), rng.uniform(2200, 4500, 2)) for one in lengths]
        phrase: list[Wave] = []
        seconds = rng.uniform(1, 3.5)
        while sum(map(len, phrase)) < seconds * RATE:
            for glide in glides:
                syllable = tone(glide * rng.uniform(0.98, 1.02)) * np.hanning(len(glide))
                phrase += [syllable, 0 * ticks(rest * rng.uniform(0.8, 1.2))]
        phrases += [*phrase, 0 * ticks(rng.uniform(0.5, 3))]
    return np.concatenate(phrases)


def cry(rng: Generator) -> Wave:
    """Wails that rise and fall, with breaths between."""
    pitch, wails = rng.uniform(350, 900), []
    for _ in range(8):
        time = ticks(rng.uniform(0.7, 2))
        arch = np.sin(np.pi * time / time[-1])
        waver = 0.015 * np.sin(2 * np.pi * rng.uniform(5, 9) * time)
        voice = tone(pitch * (1 + rng.uniform(0.1, 0.3) * arch + waver), rng.random(7).tolist())
        wail = (voice + rng.normal(0, 0.2, len(time))) * np.abs(arch) ** 0.3
        wails += [wail, 0 * ticks(rng.uniform(0.2, 0.6))]
    return np.concatenate(wails)


Maker = Callable[[Generator], Wave]
ALARMS: list[Maker] = [t3, t4, fast_beeping]
LOOKALIKES: list[Maker] = [
    single_beeps,
    battery_chirp,
    microwave,
    kettle,
    reversing_lorry,
    music,
    birdsong,
]


def noise(rng: Generator, samples: int, decibels: float) -> Wave:
    """From white to the rumble of a fan."""
    hertz = np.fft.rfftfreq(samples, 1 / RATE)
    spectrum = np.fft.rfft(rng.normal(size=samples)) / (100 + hertz) ** rng.uniform(0, 1)
    return at_level(np.fft.irfft(spectrum, samples), decibels)


def noisy(rng: Generator, wave: Wave, level: float, room: float) -> Audio:
    return np.asarray(at_level(wave, level) + noise(rng, len(wave), room), np.float32)


def in_room(rng: Generator, wave: Wave, level: float = -20, room: float = -55) -> Wave:
    return noisy(rng, np.pad(wave, (LEAD_IN * RATE, RATE)), level, room)


def under(rng: Generator, wave: Wave, other: Wave) -> Wave:
    """The other sound is as loud, or up to 10 dB louder."""
    heard = in_room(rng, wave, -25)
    return np.asarray(heard + np.resize(at_level(other, rng.uniform(-25, -15)), len(heard)))


def reverberant(rng: Generator, wave: Wave) -> Wave:
    """As from across a room: the echoes are as loud as the direct sound, or up to 6 dB louder."""
    time = ticks(lasts := rng.uniform(0.25, 0.7))
    echoes = rng.normal(size=len(time)) * 1000 ** (-time / lasts)
    echoes *= rng.uniform(1, 2) / np.linalg.norm(echoes)
    echoes[0] = 1
    size = 1 << (len(wave) + len(time)).bit_length()
    return np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(echoes, size))[: len(wave)]


def telephone(wave: Wave) -> Wave:
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE)
    return np.fft.irfft(np.fft.rfft(wave) * ((hertz > 300) & (hertz < 3400)), len(wave))


def as_opus(wave: Wave, bit_rate: int, effort: str) -> bytes:
    frame = av.AudioFrame.from_ndarray(wave.astype(np.float32)[None], format="flt", layout="mono")
    frame.sample_rate = RATE
    file = BytesIO()
    with av.open(file, "w", format="ogg") as container:
        stream = container.add_stream("libopus", RATE, {"compression_level": effort}, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = bit_rate
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def through_opus(wave: Wave) -> Wave:
    return from_file(BytesIO(as_opus(wave, 16_000, effort="2")))


def as_pcm(wave: Wave, rate: int = RATE) -> bytes:
    return to_pcm(soxr.resample(wave, RATE, rate))


CONDITIONS: dict[str, Callable[[Generator, Wave], Audio]] = {
    "near": lambda rng, wave: noisy(rng, wave, -25, -65),
    "quiet": lambda rng, wave: noisy(rng, wave, -50, -70),
    "distant": lambda rng, wave: noisy(rng, reverberant(rng, wave), -45, -60),
    "noise 10 dB below": lambda rng, wave: noisy(rng, wave, -35, -45),
    "noise as loud": lambda rng, wave: noisy(rng, wave, -35, -35),
    "telephone": lambda rng, wave: telephone(noisy(rng, wave, -30, -55)),
    "Opus": lambda rng, wave: through_opus(noisy(rng, wave, -35, -60)),
}


def whispered(rng: Generator, speech: Wave) -> Wave:
    """Noise in place of the voice, shaped by each moment's linear-prediction envelope."""
    size, order, window = 512, int(rng.integers(12, 21)), np.hanning(512)
    flattened = np.diff(speech, prepend=0) if rng.random() < 0.5 else speech
    lags = np.abs(np.subtract.outer(np.arange(order), np.arange(order)))
    breath, whisper = rng.normal(size=len(speech)), np.zeros(len(speech))
    for start in range(0, len(speech) - size, size // 4):
        part = slice(start, start + size)
        echo = np.fft.irfft(np.abs(np.fft.rfft(flattened[part] * window, 2 * size)) ** 2)
        echo[0] = echo[0] * 1.00001 + 1e-12
        weights = np.linalg.solve(echo[lags], echo[1 : order + 1])
        gain = np.sqrt(echo[0] - weights @ echo[1 : order + 1])
        envelope = gain / np.abs(np.fft.rfft(np.r_[1, -weights], size))
        whisper[part] += np.fft.irfft(np.fft.rfft(breath[part] * window) * envelope) * window
    return whisper
