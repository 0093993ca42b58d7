"""From a stretch of speech to turns: what was said, by whom, and how."""

import asyncio
from datetime import UTC, datetime

from annie.core.ids import derived_id
from annie.core.wire.heard import Turn
from annie.voice.sounds.prosody import is_whispered, prosody_of
from annie.voice.speakers.service import Speakers
from annie.voice.speakers.turns import sound_of
from annie.voice.speakers.voices import Credit
from annie.voice.speech.audio import Audio
from annie.voice.speech.transcriber import Span, Transcriber
from annie.voice.speech.whisper import Utterance
from annie.voice.spool.store import Database


class Hearing:
    def __init__(self, transcriber: Transcriber, speakers: Speakers, language: str) -> None:
        self._transcriber = transcriber
        self._speakers = speakers
        self._language = language

    async def find_speech(self, audio: Audio) -> list[Span]:
        return await self._transcriber.find_speech(audio)

    async def turns(self, audio: Audio, spans: list[Span], began_at: float, key: str) -> list[Turn]:
        """The ids derive from `key`, so that hearing the same audio again makes the same ones."""
        recognition = self._speakers.recognition
        sentences = await self._transcriber.transcribe(
            audio,
            spans,
            self._language,
            hints=self._speakers.names.hints,
            timed_words=recognition.needs_word_times(spans),
        )
        heard = []
        for number, (said, credit) in enumerate(
            await recognition.credit(audio, sentences, began_at)
        ):
            clip, name = sound_of(audio, said.start, said.end), f"audio-{derived_id(key, number)}"
            heard.append((await asyncio.to_thread(_turn, name, said, credit, clip, began_at), clip))
        await self._speakers.recorder.hold(heard)
        return [turn for turn, _ in heard]

    def keep_sound(self, database: Database) -> None:
        """Call in the transaction that sends the turns on, after the listening filter."""
        self._speakers.recorder.keep(database)


def _turn(name: str, said: Utterance, credit: Credit, clip: Audio, began_at: float) -> Turn:
    return Turn(
        id=name,
        text=said.text,
        speaker=credit.speaker,
        is_owner=credit.is_owner,
        is_child=credit.is_child,
        said_at=datetime.fromtimestamp(began_at + said.start, UTC),
        ended_at=datetime.fromtimestamp(began_at + said.end, UTC),
        is_whispered=is_whispered(clip),
        prosody=prosody_of(clip, said.text) if credit.is_owner else None,
    )
