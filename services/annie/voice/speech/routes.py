from fastapi import APIRouter, Response

from annie.core.web import create_router
from annie.core.wire.speech import Speech
from annie.voice.speech.encoding import sound_reply
from annie.voice.speech.own_words import OwnWords
from annie.voice.speech.speaker import Speaker


def speech_routes(speaker: Speaker, own_words: OwnWords) -> APIRouter:
    router = create_router()

    @router.post("/v1/audio/speech", response_class=Response)
    async def speak(speech: Speech) -> Response:
        """Say a text aloud, in the shape of OpenAI's API. Stores nothing."""
        if speech.quiet:
            own_words.note(speech.input)
        sounds = speaker.read_out(speech.input, speech.speed, is_quiet=speech.quiet)
        return await sound_reply(sounds, speech)

    return router
