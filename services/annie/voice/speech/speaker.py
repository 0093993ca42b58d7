"""From text to sound, a phrase at a time. The voice is loaded when it is first needed."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from functools import partial

import numpy as np
import regex

from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.settings import Settings
from annie.core.wire.speech import SPEECH_RATE
from annie.core.words import ends_sentence, sentences
from annie.voice.speech.audio import Audio
from annie.voice.speech.lane import Lane
from annie.voice.speech.voices import Voice, load_voice

_LIVE, _ASKED = 0, 1
_SENTENCE_PAUSE, _CLAUSE_PAUSE = 0.25, 0.08
_QUIET_GAIN, _QUIET_SPEED = 0.3, 0.95
_WAY_SECONDS = 2
_LONGEST_WAIT = 10
# A phrase cannot be interrupted, and Piper's memory grows with the square of its length.
_BREATH = re.compile(r"\S.{0,160}$|\S.{40,160}[,;:](?=\s)|\S.{0,160}(?=\s)|\S{1,160}")
_UNSAYABLE = regex.compile(r"(?:https?://|mailto:)\S+|[\p{Extended_Pictographic}•*_`#\[\]\p{Cf}]")


def phrases_of(text: str) -> list[str]:
    said = (" ".join(sentence.split()) for sentence in sentences(_UNSAYABLE.sub(" ", text)))
    breaths = (breath for sentence in said for breath in _BREATH.findall(sentence))
    return [breath for breath in breaths if any(map(str.isalnum, breath))]


class Speaker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lane = Lane("speaker")
        self._voice: Voice | None = None
        self._live_until = 0.0

    async def read_out(
        self, text: str, speed: float, *, is_quiet: bool = False
    ) -> AsyncIterator[Audio]:
        """A whole text. Between its phrases it gives way to a live turn."""
        self._check(text)
        if not (phrases := phrases_of(text)):
            raise Refused(422, "There are no words to say in that.")
        lead = _silence(_SENTENCE_PAUSE)  # Players clip the start of a file.
        for phrase in phrases:
            latest = time.monotonic() + _LONGEST_WAIT
            while (wait := min(self._live_until, latest) - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(wait)
            sound = await self._lane.run(_ASKED, partial(self._sound, phrase, speed, is_quiet))
            yield np.concatenate([lead, sound])
            lead = lead[:0]

    async def say_now(self, phrase: str, *, is_quiet: bool = False) -> Audio:
        self._check("")
        self.make_way()
        return await self._lane.run(_LIVE, partial(self._sound, phrase, 1, is_quiet))

    def make_way(self) -> None:
        """A live turn is coming: start no other phrase for a moment."""
        self._live_until = time.monotonic() + _WAY_SECONDS

    def close(self) -> None:
        self._lane.close()

    def _check(self, text: str) -> None:
        is_latin = 2 * len(regex.findall(r"\p{Latin}", text)) >= len(regex.findall(r"\p{L}", text))
        is_chosen = self._settings.piper_voice or self._settings.kokoro_model
        if not is_chosen and not (self._settings.language == "en" and is_latin):
            raise Refused(422, "Annie speaks only English until ANNIE_PIPER_VOICE names a voice.")

    def _sound(self, phrase: str, speed: float, is_quiet: bool) -> Audio:
        try:
            self._voice = self._voice or load_voice(self._settings)
        except AnnieError as error:
            raise Unavailable(str(error)) from error
        except Exception as error:
            raise Unavailable("Her voice's files are damaged.") from error
        pause = _SENTENCE_PAUSE if ends_sentence(phrase) else _CLAUSE_PAUSE
        gain, speed = (_QUIET_GAIN, speed * _QUIET_SPEED) if is_quiet else (1, speed)
        return np.concatenate([self._voice(phrase, speed) * gain, _silence(pause / speed)])


def _silence(seconds: float) -> Audio:
    return np.zeros(int(seconds * SPEECH_RATE), np.float32)
