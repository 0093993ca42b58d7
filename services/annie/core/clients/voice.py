"""Calls to voice."""

from annie.core.clients.base import Client, fields
from annie.core.wire.heard import TimedTranscription, Transcription
from annie.core.wire.inlets import Listened, Taken
from annie.core.wire.speech import Speech


class VoiceClient(Client):
    service = "voice"
    seconds = 600.0

    async def transcribe(self, audio: bytes) -> str:
        upload = {"file": ("audio", audio)}
        return (
            await self._call(Transcription, "POST", "/v1/audio/transcriptions", files=upload)
        ).text

    async def listen(self, pcm: bytes, sent: Listened, key: str) -> Taken:
        options = {"params": fields(sent), "headers": {"Idempotency-Key": key}, "timeout": 5}
        return await self._call(Taken, "POST", "/v1/listen", content=pcm, **options)

    async def speak(self, speech: Speech) -> bytes:
        return await self._bytes("POST", "/v1/audio/speech", json=fields(speech), timeout=60)

    async def transcribe_timed(self, audio: bytes) -> TimedTranscription:
        return await self._call(
            TimedTranscription,
            "POST",
            "/v1/audio/transcriptions",
            files={"file": ("audio", audio)},
            data={"response_format": "verbose_json"},
        )
