import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response, UploadFile
from fastapi.responses import PlainTextResponse

from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.heard import TimedText, TimedTranscription, Transcription
from annie.core.wire.speech import Speech
from annie.voice.speech.audio import RATE, from_file
from annie.voice.speech.encoding import sound_reply
from annie.voice.speech.speaker import Speaker
from annie.voice.speech.transcriber import Transcriber

MAX_UPLOAD_BYTES = 25_000_000


def speech_routes(settings: Settings, transcriber: Transcriber, speaker: Speaker) -> APIRouter:
    router = create_router(MAX_UPLOAD_BYTES)

    @router.post("/v1/audio/transcriptions", response_model=TimedTranscription | Transcription)
    async def transcribe(
        file: UploadFile,
        language: Annotated[str | None, Form(max_length=10)] = None,
        response_format: Annotated[Literal["json", "text", "verbose_json"], Form()] = "json",
    ) -> Transcription | PlainTextResponse:
        """Transcribe an audio file, in the shape of OpenAI's API. Stores nothing."""
        audio = await asyncio.to_thread(from_file, file.file)
        spans = await transcriber.find_speech(audio)
        language = language or settings.language
        sentences = await transcriber.transcribe(audio, spans, language)
        text = " ".join(sentence.text for sentence in sentences)
        if response_format == "verbose_json":
            timed = [
                TimedText(id=number, start=sentence.start, end=sentence.end, text=sentence.text)
                for number, sentence in enumerate(sentences)
            ]
            return TimedTranscription(
                text=text, language=language, duration=len(audio) / RATE, segments=timed
            )
        return PlainTextResponse(text) if response_format == "text" else Transcription(text=text)

    @router.post("/v1/audio/speech", response_class=Response)
    async def speak(speech: Speech) -> Response:
        """Say a text aloud, in the shape of OpenAI's API. Stores nothing."""
        return await sound_reply(speaker.read_out(speech.input, speech.speed), speech)

    return router
