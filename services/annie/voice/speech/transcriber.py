"""From audio to sentences. Whisper invents words for silence, so it is given only speech."""

import asyncio
from collections.abc import Sequence
from functools import partial

from annie.voice.speech.activity import Span, speech_in
from annie.voice.speech.audio import RATE, Audio
from annie.voice.speech.guess import is_babble
from annie.voice.speech.lane import Lane
from annie.voice.speech.whisper import Order, Recogniser, Urgency, Utterance

LONGEST_CLIP = 28 * RATE
_LONGEST_PAUSE = 2 * RATE


class Transcriber:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._awaited = Lane("whisper")
        self._background = Lane("whisper-background")

    async def find_speech(self, audio: Audio) -> list[Span]:
        spans, _ = await asyncio.to_thread(speech_in, audio)
        return spans

    async def warm(self) -> None:
        """Load the model, so that the first live turn does not wait for it."""
        await self._awaited.run(Urgency.LIVE, self._recogniser.warm)

    async def transcribe(
        self,
        audio: Audio,
        spans: list[Span],
        language: str,
        *,
        urgency: Urgency = Urgency.ALL_DAY,
        hints: Sequence[str] = (),
        timed_words: bool = False,
    ) -> list[Utterance]:
        """Sentences, timed in seconds from the start of `audio`."""
        order = Order(language, urgency, tuple(hints), timed_words)
        lane = self._awaited if urgency.is_awaited else self._background
        sentences: list[Utterance] = []
        for start, end in _clips(spans):
            job = partial(self._recogniser.recognise, audio[start:end], order)
            heard = [part for part in await lane.run(urgency, job) if not is_babble(part.text)]
            sentences += [part.later(start / RATE, end / RATE) for part in heard]
        return sentences

    def close(self) -> None:
        self._awaited.close()
        self._background.close()


def _clips(spans: list[Span]) -> list[Span]:
    """Each clip costs its padding, and Whisper hears better with context, so join what is near."""
    clips: list[Span] = []
    for start, end in spans:
        if clips and start - clips[-1][1] < _LONGEST_PAUSE and end - clips[-1][0] <= LONGEST_CLIP:
            clips[-1] = (clips[-1][0], end)
        else:
            clips.append((start, end))
    return clips
