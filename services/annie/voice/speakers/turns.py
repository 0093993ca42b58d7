"""Cutting what was transcribed where the voice changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from annie.core.words import ends_sentence
from annie.voice.sounds.prosody import is_whispered
from annie.voice.speakers.model import SILENCE, WINDOW_SECONDS, Sample, SpeakerModel
from annie.voice.speakers.voices import Credit, Voices, likeness_between
from annie.voice.speech.audio import RATE, Audio
from annie.voice.speech.whisper import Utterance, Word

_SHORTEST_PHRASE = 1.2
_COMMA_SECONDS = 0.2


@dataclass(frozen=True)
class Part:
    """Some words in one voice."""

    words: tuple[Word, ...]
    sample: Sample
    is_whispered: bool = False

    @property
    def said(self) -> Utterance:
        text = "".join(word.text for word in self.words).strip()
        return Utterance(text, self.words[0].start, self.words[-1].end, self.words)


def credit_turns(
    audio: Audio, utterances: Sequence[Utterance], model: SpeakerModel, voices: Voices
) -> list[tuple[Utterance, Credit]]:
    """Blocking. Each sentence is a turn, and one that holds two voices is two."""
    sentences = parts_of_sentences(audio, utterances, model, voices)
    # A whisper is unlike its owner's voice, and would pass for one more person in the room.
    voices.learn([part.sample for parts in sentences for part in parts if not part.is_whispered])

    def credit_of(part: Part) -> Credit:
        return (voices.credit_whisper if part.is_whispered else voices.credit)(part.sample)

    return [
        (_joined(list(run)).said, credit)
        for parts in sentences
        for credit, run in groupby(parts, key=credit_of)
    ]


def parts_of_sentences(
    audio: Audio, utterances: Sequence[Utterance], model: SpeakerModel, voices: Voices
) -> list[list[Part]]:
    def sampled(words: Sequence[Word]) -> Part:
        return Part(tuple(words), model.sample(sound_of(audio, words[0].start, words[-1].end)))

    def parts(sentence: Sequence[Word]) -> list[Part]:
        if is_whispered(sound_of(audio, sentence[0].start, sentence[-1].end)):
            return [replace(sampled(sentence), is_whispered=True)]
        return _by_voice([sampled(words) for words in _phrases(sentence)], voices)

    return [
        parts(sentence)
        for said in utterances
        for sentence in _sentences(said.words or [Word(said.text, said.start, said.end)])
    ]


def sound_of(audio: Audio, start: float, end: float) -> Audio:
    return audio[max(round(start * RATE), 0) : round(end * RATE)]


def _sentences(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    start = 0
    for end, word in enumerate(words, 1):
        if end == len(words) or ends_sentence(word.text):
            yield words[start:end]
            start = end


def _phrases(words: Sequence[Word]) -> list[Sequence[Word]]:
    """Of about a window each, cut where a voice is likeliest to change: at pauses and commas."""
    start, end = words[0].start, words[-1].end

    def fitness(cut: int) -> float:
        before, after = words[cut - 1], words[cut]
        pause = after.start - before.end + _COMMA_SECONDS * (not before.text[-1:].isalnum())
        return pause - abs(after.start - (start + end) / 2) / (end - start) / 10

    cuts = [
        cut
        for cut in range(1, len(words))
        if min(words[cut - 1].end - start, end - words[cut].start) >= _SHORTEST_PHRASE
    ]
    if not cuts or end - start < 1.5 * WINDOW_SECONDS:
        return [words]
    cut = max(cuts, key=fitness)
    return _phrases(words[:cut]) + _phrases(words[cut:])


def _by_voice(phrases: list[Part], voices: Voices) -> list[Part]:
    def halves(cut: int) -> tuple[Sample, Sample]:
        return _joined(phrases[:cut]).sample, _joined(phrases[cut:]).sample

    cuts = [cut for cut in range(1, len(phrases)) if voices.differ(*halves(cut))]
    if not cuts:
        return [_joined(phrases)]
    cut = min(cuts, key=lambda cut: likeness_between(*halves(cut)))
    return _by_voice(phrases[:cut], voices) + _by_voice(phrases[cut:], voices)


def _joined(phrases: Sequence[Part]) -> Part:
    words = tuple(word for phrase in phrases for word in phrase.words)
    return Part(words, sum((phrase.sample for phrase in phrases), SILENCE))
