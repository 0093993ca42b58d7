"""Words from a clip of speech."""

import os
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Protocol

from faster_whisper import WhisperModel

from annie.voice.speech.audio import Audio


class Urgency(IntEnum):
    LIVE = 0
    """Somebody is talking with Annie."""
    ASKED = 1
    """Somebody waits for it, as for a voice note."""
    ALL_DAY = 2
    BULK = 3

    @property
    def is_awaited(self) -> bool:
        return self <= Urgency.ASKED


@dataclass(frozen=True)
class Order:
    """How a clip is to be heard."""

    language: str
    urgency: Urgency = Urgency.ALL_DAY
    hints: tuple[str, ...] = ()
    """Names and other words that may come up, the likeliest first."""
    timed_words: bool = False


@dataclass(frozen=True)
class Word:
    text: str
    """With its punctuation and the space before it, so that words join with nothing between."""
    start: float
    end: float


@dataclass(frozen=True)
class Utterance:
    text: str
    start: float
    end: float
    words: tuple[Word, ...] = ()
    """Only when they were asked for."""


class Recogniser(Protocol):
    def recognise(self, clip: Audio, order: Order) -> list[Utterance]:
        """Blocking. The clip is speech, of 30 seconds at most."""

    def warm(self) -> None:
        """Blocking. Get ready for a live turn."""


class Whisper:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def _model(self) -> WhisperModel:
        """Loaded on first use: a home that is sent only text never pays for it."""
        threads = min(os.cpu_count() or 1, 4)
        return WhisperModel(str(self._folder), "cpu", compute_type="int8", cpu_threads=threads)

    def warm(self) -> None:
        _ = self._model

    def recognise(self, clip: Audio, order: Order) -> list[Utterance]:
        known = order.language in self._model.supported_languages
        segments, _ = self._model.transcribe(
            clip,
            language=order.language if known else None,
            beam_size=1,
            temperature=(0, 0.4),
            best_of=2,
            condition_on_previous_text=False,
            hotwords=", ".join(order.hints),
            word_timestamps=order.timed_words,
        )
        return [
            Utterance(
                segment.text.strip(),
                segment.start,
                segment.end,
                tuple(Word(word.word, word.start, word.end) for word in segment.words or ()),
            )
            for segment in segments
        ]
