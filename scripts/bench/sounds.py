"""Alarms, cries and whispers: hits, time to alert and false alarms, on generated sound."""

import argparse
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import soundscapes as made
from numpy.random import Generator
from soundscapes import LEAD_IN, Wave, in_room, under

from annie.voice.sounds.prosody import is_whispered
from annie.voice.sounds.sentry import Sentry, Sound
from annie.voice.speech.audio import RATE, from_file

Place = Callable[[Generator, Wave], Wave]


def places(speech: list[Wave]) -> dict[str, Place]:
    return {
        "near": lambda rng, wave: in_room(rng, wave, rng.uniform(-25, 0)).clip(-1, 1),
        "echoing": lambda rng, wave: in_room(rng, made.reverberant(rng, wave)),
        "distant": lambda rng, wave: in_room(rng, made.reverberant(rng, wave), -50, -50),
        "under speech": lambda rng, wave: under(rng, wave, speech[rng.integers(len(speech))]),
        "under music": lambda rng, wave: under(rng, wave, made.music(rng, 10)),
        "Opus": lambda rng, wave: made.through_opus(in_room(rng, wave)),
    }


def first_heard(rng: Generator, wave: Wave, *sounds: Sound) -> dict[Sound, float]:
    """Seconds after the lead-in. The rate and the size of the chunks vary."""
    rate = int(rng.choice([8000, 16_000]))
    sentry, pcm = Sentry(rate, set(sounds)), made.as_pcm(wave, rate)
    size = 2 * int(rng.integers(160, rate))
    found: dict[Sound, float] = {}
    for end in range(size, len(pcm) + size, size):
        for sound, ago in sentry.hear(pcm[end - size : end]):
            found.setdefault(sound, min(end, len(pcm)) / 2 / rate - ago - LEAD_IN)
    return found


def report_hits(name: str, sound: Sound, rng: Generator, waves: Iterator[Wave]) -> None:
    results = [first_heard(rng, wave, sound) for wave in waves]
    delays = [found[sound] for found in results if found]
    after = f", after {np.median(delays):.1f} s (at most {max(delays):.1f})" if delays else ""
    print(f"{name}: {len(delays)} of {len(results)}{after}")


def report_mistakes(name: str, rng: Generator, waves: list[Wave]) -> None:
    found = [sound for wave in waves for sound in first_heard(rng, wave, "alarm", "cry")]
    minutes = sum(map(len, waves)) / RATE / 60
    alarms, cries = found.count("alarm"), found.count("cry")
    print(f"{name}: {alarms} alarms and {cries} cries in {len(waves)} cases, {minutes:.0f} min")


def report_whispers(rng: Generator, speech: list[Wave]) -> None:
    pieces = [np.array_split(wave, len(wave) // 40_000 or 1) for wave in speech]
    # A piece far quieter than its recording is a pause, not speech.
    clips = [clip for its in pieces for clip in its if clip.std() > max(map(np.std, its)) / 5]
    for name, spoil in made.CONDITIONS.items():
        right = sum(is_whispered(spoil(rng, made.whispered(rng, clip))) for clip in clips)
        wrong = sum(is_whispered(spoil(rng, clip)) for clip in clips)
        print(f"whispers, {name}: {right} of {len(clips)}; ordinary speech taken for one: {wrong}")


def report_cost(name: str, wave: Wave) -> None:
    choices: list[set[Sound]] = [{"alarm"}, {"alarm", "cry"}]
    for sounds in choices:
        sentry, pcm, began = Sentry(RATE, sounds), made.as_pcm(wave), time.process_time()
        for start in range(0, len(pcm), 2 * RATE):
            sentry.hear(pcm[start : start + 2 * RATE])
        share = (time.process_time() - began) / (len(wave) / RATE)
        print(f"{' and '.join(sorted(sounds))}, in {name}: {share:.2%} of a core")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path, help="a folder of recordings of ordinary speech")
    parser.add_argument("--cases", type=int, default=10, help="for each sound and place")
    parser.add_argument("--seed", type=int, default=0)
    parts = ["alarms", "cries", "mistakes", "whispers", "cost"]
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    options = parser.parse_args()
    rng, cases, speech = np.random.default_rng(options.seed), range(options.cases), list[Wave]()
    for path in sorted(options.speech.iterdir()):
        if path.suffix in (".wav", ".flac", ".ogg"):
            with path.open("rb") as file:
                speech.append(from_file(file))
    where = places(speech)
    alone = {name: where[name] for name in ("near", "echoing", "Opus")}

    for alarm in made.ALARMS if "alarms" in options.only else []:
        for name, place in where.items():
            waves = (place(rng, alarm(rng)) for _ in cases)
            report_hits(f"{alarm.__name__}, {name}", "alarm", rng, waves)
    for name in alone if "cries" in options.only else []:
        report_hits(f"cry, {name}", "cry", rng, (where[name](rng, made.cry(rng)) for _ in cases))
    if "mistakes" in options.only:
        for other in made.LOOKALIKES:
            report_mistakes(
                other.__name__, rng, [p(rng, other(rng)) for p in alone.values() for _ in cases]
            )
        report_mistakes("speech", rng, [p(rng, wave) for p in alone.values() for wave in speech])
    if "whispers" in options.only:
        report_whispers(rng, speech)
    if "cost" in options.only:
        report_cost("a quiet room", made.noise(rng, 120 * RATE, -60))
        report_cost("speech", np.concatenate(speech))


if __name__ == "__main__":
    main()
