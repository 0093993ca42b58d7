"""Words from a clip of speech."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

from faster_whisper import WhisperModel

from annie.voice.speech.audio import Audio


@dataclass(frozen=True)
class Utterance:
    text: str
    start: float
    end: float


class Recogniser(Protocol):
    def recognise(self, clip: Audio, language: str) -> list[Utterance]:
        """Blocking. The clip is speech, of 30 seconds at most."""


class Whisper:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def _model(self) -> WhisperModel:
        """Loaded on first use: a home that is sent only text never pays for it."""
        threads = min(os.cpu_count() or 1, 4)
        return WhisperModel(str(self._folder), "cpu", compute_type="int8", cpu_threads=threads)

    def recognise(self, clip: Audio, language: str) -> list[Utterance]:
        known = language in self._model.supported_languages
        segments, _ = self._model.transcribe(
            clip,
            language=language if known else None,
            beam_size=1,
            temperature=(0, 0.4),
            best_of=2,
            condition_on_previous_text=False,
        )
        return [Utterance(segment.text.strip(), segment.start, segment.end) for segment in segments]
