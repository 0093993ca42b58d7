"""From a stretch of speech to turns: what was said, by whom, and how."""

from datetime import UTC, datetime

from annie.core.ids import derived_id
from annie.core.wire.heard import Turn
from annie.voice.speech.audio import Audio
from annie.voice.speech.transcriber import Span, Transcriber


class Hearing:
    def __init__(self, transcriber: Transcriber, language: str) -> None:
        self._transcriber = transcriber
        self._language = language

    async def find_speech(self, audio: Audio) -> list[Span]:
        return await self._transcriber.find_speech(audio)

    async def turns(self, audio: Audio, spans: list[Span], began_at: float, key: str) -> list[Turn]:
        """The ids derive from `key`, so that hearing the same audio again makes the same ones."""
        sentences = await self._transcriber.transcribe(audio, spans, self._language)
        return [
            Turn(
                id=f"audio-{derived_id(key, number)}",
                text=sentence.text,
                said_at=datetime.fromtimestamp(began_at + sentence.start, UTC),
                ended_at=datetime.fromtimestamp(began_at + sentence.end, UTC),
            )
            for number, sentence in enumerate(sentences)
        ]
