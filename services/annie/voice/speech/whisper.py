"""Words from a clip of speech."""

import math
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Protocol

from annie.core.words import ends_sentence, is_unspaced, sentences
from annie.voice.speech.audio import Audio
from annie.voice.speech.engine import Engine

_LONGEST_SENTENCE = 400
_LONGEST_WORD = 1.5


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

    def later(self, seconds: float, until: float = math.inf) -> "Utterance":
        def at(time: float) -> float:
            return round(min(time + seconds, until), 3)

        words = tuple(Word(word.text, at(word.start), at(word.end)) for word in self.words)
        return Utterance(self.text, at(self.start), at(self.end), words)


class Recogniser(Protocol):
    def recognise(self, clip: Audio, order: Order) -> list[Utterance]:
        """Blocking. The clip is speech, of 30 seconds at most."""

    def warm(self) -> None:
        """Blocking. Get ready for a live turn."""


class Whisper:
    """Two copies of the model, because a clip that has begun cannot be made to give way.

    Each is loaded on first use: a home that is sent only text pays for neither.
    """

    def __init__(self, folder: Path, *, background_niceness: int = 0) -> None:
        self._folder = folder
        self._niceness = background_niceness
        self._cores = min(os.cpu_count() or 1, 4)

    @cached_property
    def _awaited(self) -> Engine:
        return Engine(self._folder, self._cores)

    @cached_property
    def _background(self) -> Engine:
        def load() -> Engine:
            if sys.platform == "linux":  # There it holds for this thread and those that it starts.
                os.nice(self._niceness)
            return Engine(self._folder, max(self._cores // 2, 1))

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(load).result()

    def warm(self) -> None:
        _ = self._awaited

    def recognise(self, clip: Audio, order: Order) -> list[Utterance]:
        engine = self._awaited if order.urgency.is_awaited else self._background
        heard = []
        for start, window, guess in engine.hear(clip, order.language, ", ".join(order.hints)):
            is_one = len(sentences(guess.text)) == 1 and len(guess.text) <= _LONGEST_SENTENCE
            if not order.timed_words and (is_one or order.urgency is Urgency.LIVE):
                heard.append(Utterance(guess.text, start, start + window.seconds))
                continue
            timed = [Word(text, start + a, start + b) for text, a, b in window.align(guess.text)]
            for words in in_sentences(whole_words(timed)):
                text = "".join(word.text for word in words).strip()
                kept = words if order.timed_words else ()
                heard.append(Utterance(text, words[0].start, words[-1].end, kept))
        return heard


def whole_words(pieces: list[Word]) -> list[Word]:
    """Whisper times punctuation apart, and gives a word the silence that came before it."""
    words: list[Word] = []
    for piece in pieces:
        is_spoken = any(map(str.isalnum, piece.text))
        if not words or (is_spoken and (piece.text[0] == " " or is_unspaced(piece.text))):
            words.append(Word(piece.text, max(piece.start, piece.end - _LONGEST_WORD), piece.end))
        else:
            last = words[-1]
            words[-1] = Word(last.text + piece.text, last.start, (piece if is_spoken else last).end)
    return words


def in_sentences(words: list[Word]) -> Iterator[tuple[Word, ...]]:
    first, text = 0, ""
    for count, word in enumerate(words, 1):
        text += word.text
        if count == len(words) or ends_sentence(text) or len(text) > _LONGEST_SENTENCE:
            yield tuple(words[first:count])
            first, text = count, ""
