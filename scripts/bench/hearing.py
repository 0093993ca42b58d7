"""Speech to text beside stock faster-whisper with the same model: speed, errors and cost."""

import argparse
import asyncio
import os
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from clips import Clip, cut, noises, recordings, synthesised, whispered, word_errors
from faster_whisper import WhisperModel
from harness import machine, percentiles
from hearing_served import all_day, long_upload, simulated_day, voice_note

from annie.core.settings import Settings
from annie.voice.speech.audio import RATE, Audio
from annie.voice.speech.model import fetch_whisper
from annie.voice.speech.transcriber import Transcriber
from annie.voice.speech.whisper import Urgency, Whisper

NAMES = ["Annie", "Noor Haddad", "Siobhan", "Tomasz", "Ngozi", "Aoife", "Joaquin", "Saoirse"]
_WITH_NAMES = [
    f"{before} {name} {after}"
    for before, after in [("Ask", "about the tickets."), ("What did", "say yesterday?")]
    for name in NAMES[1:]
]


@dataclass
class Bench:
    speech: Path
    model: str
    every: int
    transcriber: Transcriber
    folder: Path
    cache: Path

    @cached_property
    def _stock(self) -> WhisperModel:
        return WhisperModel(str(self.folder), "cpu", compute_type="int8", cpu_threads=_cores())

    @cached_property
    def spoken(self) -> list[Clip]:
        return synthesised(self.cache)

    def stock(self, clip: Clip, **options: object) -> str:
        segments, _ = self._stock.transcribe(clip.audio, language=clip.language, **options)
        return "".join(segment.text for segment in segments)

    def ours(self, clip: Clip, hints: tuple[str, ...] = (), *, vad: bool = False) -> str:
        async def hear() -> str:
            whole = [(0, len(clip.audio))]
            spans = await self.transcriber.find_speech(clip.audio) if vad else whole
            heard = await self.transcriber.transcribe(
                clip.audio, spans, clip.language, urgency=Urgency.LIVE, hints=hints
            )
            return " ".join(sentence.text for sentence in heard)

        return asyncio.run(hear())

    def compare(self, title: str, clips: list[Clip], **systems: Callable[[Clip], str]) -> None:
        """The systems take turns at each clip, so that a busy machine slows them alike."""
        clips = clips[:: self.every]
        heard: dict[str, list[tuple[str, float, float]]] = {name: [] for name in systems}
        for clip in clips:
            for name, hear in systems.items():
                wall, cpu = time.perf_counter(), time.process_time()
                text = hear(clip)
                heard[name].append((text, time.perf_counter() - wall, time.process_time() - cpu))
        print(f"{title}: {len(clips)} clips, {sum(len(c.text.split()) for c in clips)} words")
        for name, results in heard.items():
            texts, walls, cpus = zip(*results, strict=True)
            print(
                f"  {name}: {word_errors([clip.text for clip in clips], texts):.1%} word errors, "
                f"mean {np.mean(walls) * 1000:.0f} ms ({np.mean(cpus) * 1000:.0f} of CPU), "
                f"{percentiles(walls)}",
                flush=True,
            )

    def real(self) -> None:
        base = fetch_whisper("openai/whisper-base", self.cache)  # Every model gets the same cuts.
        aligner = WhisperModel(str(base), "cpu", compute_type="int8", cpu_threads=_cores())
        clips = [piece for whole in recordings(self.speech) for piece in cut(whole, aligner)]
        for title, is_english in [("real, English", True), ("real, other languages", False)]:
            chosen = [clip for clip in clips if (clip.language == "en") == is_english]
            self.compare(title, chosen, stock=self.stock, annie=self.ours)

    def synthetic(self) -> None:
        self.compare("synthetic, in noise", self.spoken, stock=self.stock, annie=self.ours)
        self.compare(
            "synthetic, with uncommon names",
            synthesised(self.cache, _WITH_NAMES),
            annie=self.ours,
            annie_with_hints=lambda clip: self.ours(clip, tuple(NAMES)),
        )

    def quiet(self) -> None:
        def count(sounds: list[Audio], hear: Callable[[Clip], str]) -> str:
            return f"{sum(bool(hear(Clip(sound, '')).strip()) for sound in sounds)}/{len(sounds)}"

        sounds = list(noises(4, seed=1).values())[:: self.every]
        print("noises that gave words:")
        print("  stock:", count(sounds[::3], self.stock))
        print("  stock, vad_filter:", count(sounds, lambda c: self.stock(c, vad_filter=True)))
        print("  annie, hints:", count(sounds, lambda c: self.ours(c, tuple(NAMES), vad=True)))
        print("  the same, no voice activity:", count(sounds, lambda c: self.ours(c, tuple(NAMES))))
        chance = np.random.default_rng(0)
        whispers = [np.pad(whispered(clip.audio) / 5, RATE) for clip in self.spoken[::2]]
        self.compare(
            "faint whispers",
            [
                Clip((sound + chance.normal(0, 5e-4, len(sound))).astype("f4"), clip.text)
                for sound, clip in zip(whispers, self.spoken[::2], strict=True)
            ],
            stock_vad_filter=lambda clip: self.stock(clip, vad_filter=True),
            annie=lambda clip: self.ours(clip, vad=True),
        )


def _cores() -> int:
    return min(os.cpu_count() or 1, 4)


PARTS: dict[str, Callable[[Bench], None]] = {
    "real": Bench.real,
    "synthetic": Bench.synthetic,
    "quiet": Bench.quiet,
    "all-day": lambda bench: all_day(recordings(bench.speech), bench.model, bench.stock),
    "voice-note": lambda bench: voice_note(bench.cache, bench.model, bench.stock),
    "upload": lambda bench: long_upload(recordings(bench.speech), bench.model),
    "16-hours": lambda bench: simulated_day(recordings(bench.speech), bench.model),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path, help="a folder of recordings with transcripts.tsv")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--model", default="openai/whisper-base")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="hear every Nth clip")
    options = parser.parse_args()
    print(machine(), options.model)
    cache = Settings().cache
    folder = fetch_whisper(options.model, cache)
    with closing(Transcriber(Whisper(folder))) as transcriber:
        asyncio.run(transcriber.warm())
        bench = Bench(options.speech, options.model, options.every, transcriber, folder, cache)
        bench.stock(Clip(np.zeros(RATE, np.float32), ""))
        for part in options.only:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
