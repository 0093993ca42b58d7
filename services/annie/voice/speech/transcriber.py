"""From audio to sentences. Whisper invents words for silence, so it is given only speech."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial

from faster_whisper.vad import VadOptions, get_speech_timestamps

from annie.core.words import ends_sentence, folded_words
from annie.voice.speech.audio import RATE, Audio
from annie.voice.speech.lane import Lane
from annie.voice.speech.whisper import Order, Recogniser, Urgency, Utterance, Word

Span = tuple[int, int]

LONGEST_CLIP = 28 * RATE
_LONGEST_PAUSE = 2 * RATE
_LONGEST_SENTENCE = 400
_LOOP_REPEATS = 4
_VOICE_ACTIVITY = VadOptions(
    min_speech_duration_ms=100,
    max_speech_duration_s=LONGEST_CLIP / RATE,
    min_silence_duration_ms=700,
    speech_pad_ms=250,
)


class Transcriber:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._awaited = Lane("whisper")
        self._background = Lane("whisper-background")

    async def find_speech(self, audio: Audio) -> list[Span]:
        """In samples. A span that reaches the end of the audio may not be over."""
        found = await asyncio.to_thread(get_speech_timestamps, audio, _VOICE_ACTIVITY)
        return [(span["start"], span["end"]) for span in found]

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
            heard = [part for part in await lane.run(urgency, job) if not _is_noise(part.text)]
            sentences += [_placed(part, start / RATE, end / RATE) for part in _sentences(heard)]
        return sentences

    def close(self) -> None:
        self._awaited.close()
        self._background.close()


def _placed(part: Utterance, start: float, end: float) -> Utterance:
    def at(seconds: float) -> float:
        return min(start + seconds, end)

    words = tuple(Word(word.text, at(word.start), at(word.end)) for word in part.words)
    return Utterance(part.text, at(part.start), at(part.end), words)


def _clips(spans: list[Span]) -> list[Span]:
    """Whisper costs the same for any clip, and hears better with context, so join what is near."""
    clips: list[Span] = []
    for start, end in spans:
        if clips and start - clips[-1][1] < _LONGEST_PAUSE and end - clips[-1][0] <= LONGEST_CLIP:
            clips[-1] = (clips[-1][0], end)
        else:
            clips.append((start, end))
    return clips


def _sentences(parts: list[Utterance]) -> Iterator[Utterance]:
    held: list[Utterance] = []
    for part in parts:
        held.append(part)
        text = " ".join(utterance.text for utterance in held)
        if part is parts[-1] or ends_sentence(text) or len(text) > _LONGEST_SENTENCE:
            words = tuple(word for utterance in held for word in utterance.words)
            yield Utterance(text, held[0].start, part.end, words)
            held = []


def _is_noise(text: str) -> bool:
    """No words, or a few words going round in a loop."""
    spoken = folded_words(text)
    return not spoken or any(
        spoken[period:] == spoken[:-period] for period in range(1, len(spoken) // _LOOP_REPEATS + 1)
    )
