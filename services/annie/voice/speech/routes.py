from fastapi import APIRouter, Response

from annie.core.web import create_router
from annie.core.wire.speech import Speech
from annie.voice.speech.speaker import Speaker

_MEDIA_TYPES = {"mp3": "mpeg", "opus": "ogg"}


def speech_routes(speaker: Speaker) -> APIRouter:
    router = create_router()

    @router.post("/v1/audio/speech", response_class=Response)
    async def speak(speech: Speech) -> Response:
        """Say a text aloud, in the shape of OpenAI's API. Stores nothing."""
        kind = _MEDIA_TYPES.get(speech.response_format, speech.response_format)
        return Response(await speaker.speak(speech), media_type=f"audio/{kind}")

    return router
