"""What the hearing benchmark listens to: short clips with their words, noises and whispers."""

import csv
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from annie.core.words import folded_words
from annie.voice.speech.audio import RATE, Audio, from_file
from annie.voice.speech.voices import fetch_voice

Wave = NDArray[np.float64]

VOICES = ["en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"]
_MARGIN = RATE // 4
# Invented. They hold no numbers, which can be written in several ways.
_SENTENCES = """
Where did I leave the spare key? | Remind me to water the tomatoes tomorrow morning.
What did the plumber say about the boiler? | Yes. | No, cancel that. | Add lentils to the list.
I promised to send the drawings before Friday. | Who was coming to dinner on Sunday?
The dentist moved my appointment to next week. | Stop listening. | What do I owe my sister?
We should take the early train if it rains. | Put the blue folder back on the top shelf.
Her flight lands just after midnight. | Did anybody feed the cat? | That's right, go ahead.
The meeting about the budget ran late again. | I think the garage door is still open.
Tell me what happened at school yesterday. | He wants the report in a simpler form.
Can you read my shopping list? | My mother takes her tablets with breakfast. | Not now, thanks.
The landlord will repair the fence in the spring. | When is the car due for its service?
She said the parcel was left behind the shed. | I'll call you back after lunch.
Nobody remembered to bring the tickets. | How long has the bread been in the oven?
The children have swimming lessons on Thursday. | Please book a table near the window.
We ran out of coffee and washing powder. | Is there anything I forgot this week?
The library book has to go back by Monday. | Make a note that the printer needs ink.
Our new boss grew up in a fishing village.
"""


@dataclass(frozen=True)
class Clip:
    audio: Audio
    text: str
    language: str = "en"


def recordings(folder: Path) -> list[Clip]:
    """Those of `transcripts.tsv`, each text once."""
    found: dict[str, Clip] = {}
    with (folder / "transcripts.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            with (folder / row["file"]).open("rb") as file:
                text = row["transcript"].capitalize() if row["transcript"].isupper() else None
                clip = Clip(from_file(file), text or row["transcript"], row["language"])
            found.setdefault(clip.text, clip)
    return list(found.values())


def cut(recording: Clip, model: WhisperModel) -> list[Clip]:
    """Pieces of up to 3 s, then again of up to 5 s, cut at the quietest gaps between words."""
    audio = recording.audio
    tokenizer = Tokenizer(model.hf_tokenizer, True, "transcribe", recording.language)
    features = model.feature_extractor(audio)[:, :3000]
    tokens, encoded = tokenizer.encode(f" {recording.text}"), model.encode(pad_or_trim(features))
    loudness = np.convolve(np.square(audio), np.ones(800), "same")
    words: list[str] = []
    ends: list[int] = []
    for word in model.find_alignment(tokenizer, [tokens], encoded, features.shape[1])[0]:
        if not word["word"].startswith(" "):
            words[-1] += word["word"]
            continue
        end = min(int(word["end"] * RATE), len(audio) - 1)  # Whisper's times run a little early.
        words.append(word["word"])
        ends.append(end + int(loudness[end : end + RATE // 5].argmin()))
    ends[-1] = len(audio) - 1

    pieces = []
    for longest in (3 * RATE - 2 * _MARGIN, 5 * RATE - 2 * _MARGIN):
        first, start = 0, 0
        while first < len(words):
            near = [n for n in range(first, len(words)) if longest / 2 < ends[n] - start <= longest]
            last = min(near, key=lambda n: loudness[ends[n]], default=first)
            last = len(words) - 1 if ends[-1] - start <= longest else last
            piece = np.pad(audio[start : ends[last]][-longest:], _MARGIN)
            pieces.append(Clip(piece, "".join(words[first : last + 1]).strip(), recording.language))
            first, start = last + 1, ends[last]
    return list({piece.text: piece for piece in pieces}.values())


def synthesised(cache: Path, sentences: list[str] | None = None, seed: int = 0) -> list[Clip]:
    """Three voices in turn, at several speeds, in pink noise 10, 20 or 30 dB below them."""
    # Not before `annie.voice`, which turns off onnxruntime's telemetry.
    from piper import PiperVoice, SynthesisConfig

    voices = [PiperVoice.load(fetch_voice(name, cache)) for name in VOICES]
    chance, clips = np.random.default_rng(seed), []
    sentences = sentences or _SENTENCES.strip().replace("\n", " | ").split(" | ")
    for voice, text in zip(itertools.cycle(voices), sentences):
        # Without Piper's own randomness, every run hears the same sound.
        manner = SynthesisConfig(None, chance.uniform(0.85, 1.15), noise_scale=0, noise_w_scale=0)
        sound = np.concatenate([part.audio_float_array for part in voice.synthesize(text, manner)])
        sound = np.pad(soxr.resample(sound, voice.config.sample_rate, RATE) / 2, _MARGIN)
        level = sound.std() / 10 ** (chance.choice([10, 20, 30]) / 20)
        clips.append(Clip((sound + level * _coloured(len(sound), 1, chance)).astype("f4"), text))
    return clips


def whispered(audio: Audio, order: int = 18, size: int = 400) -> Audio:
    """Each frame's vocal tract, found by linear prediction, is driven by noise instead of voice."""
    chance, window = np.random.default_rng(0), np.hanning(size)
    tilted, made = np.append(0, audio[1:] - 0.95 * audio[:-1]), np.zeros(len(audio))
    lags = np.abs(np.subtract.outer(range(order), range(order)))
    for at in range(0, len(audio) - size, size // 4):
        frame = tilted[at : at + size] * window
        alike = np.correlate(frame, frame, "full")[size - 1 : size + order]
        alike[0] += 1e-9
        tract = np.linalg.solve(alike[lags], alike[1:])
        gain = np.sqrt(max(alike[0] - tract @ alike[1:], 0))
        breath = np.fft.rfft(chance.normal(size=size)) / np.fft.rfft(np.append(1, -tract), size)
        made[at : at + size] += gain * np.fft.irfft(breath) * window
    return np.asarray(made * audio.std() / made.std() / 5, np.float32)


def noises(seconds: int = 8, seed: int = 0) -> dict[str, Audio]:
    """Each at three levels."""
    chance, count = np.random.default_rng(seed), seconds * RATE
    time = np.arange(count) / RATE

    def tone(hertz: Wave, harmonics: int) -> Wave:
        phase = 2 * np.pi * np.cumsum(hertz) / RATE
        return np.asarray(sum(np.sin(n * phase) / n for n in range(1, harmonics + 1)))

    def tune(lowest: float, notes_a_second: int) -> Wave:
        steps = chance.choice([0, 2, 4, 5, 7, 9, 12], seconds * notes_a_second)
        return np.repeat(lowest * 2 ** (steps / 12), RATE // notes_a_second)

    def struck(a_second: float, samples: int) -> Wave:
        ring = chance.normal(size=samples) * np.exp(-6 * np.arange(samples) / samples)
        return np.convolve(chance.random(count) < a_second / RATE, ring, "same")

    kinds = {
        "hiss": _coloured(count, 0, chance),
        "fan": _coloured(count, 1, chance),
        "rumble": _coloured(count, 2, chance),
        "hum": tone(np.full(count, 50.0), 12),
        "clicks": struck(5, 80),
        "knocks": struck(2, 2400),
        "breath": _coloured(count, 1, chance) * np.sin(2 * time) ** 4,
        "beeps": tone(np.full(count, 1000.0), 1) * (time % 0.5 < 0.2),
        "plucked tune": sum(tone(tune(f, 4), 8) for f in (110, 330)) * np.exp(-12 * (time % 0.25)),
        "bowed tune": tone(tune(196, 2) * (1 + 0.02 * np.sin(35 * time)), 14),
        "siren": tone(600 + 250 * np.sin(4 * time), 4),
    }
    return {"silence": np.zeros(count, "f4")} | {
        f"{name} at {decibels} dB": (sound / sound.std() * 10 ** (decibels / 20)).astype("f4")
        for name, sound in kinds.items()
        for decibels in (-55, -40, -22)
    }


def _coloured(count: int, slope: int, chance: np.random.Generator) -> Wave:
    spectrum = np.fft.rfft(chance.normal(size=count))
    hertz = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 50)
    noise = np.fft.irfft(spectrum / hertz ** (slope / 2), count)
    return np.asarray(noise / noise.std())


def word_errors(said: Sequence[str], heard: Sequence[str]) -> float:
    """Words changed, left out or added, as a share of those said. Case and marks do not count."""
    pairs = [(folded_words(a), folded_words(b)) for a, b in zip(said, heard, strict=True)]
    return sum(Levenshtein.distance(a, b) for a, b in pairs) / sum(len(a) for a, _ in pairs)
