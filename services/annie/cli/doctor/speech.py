"""She says a sentence, and then listens to it. Neither route stores anything."""

import asyncio
from functools import cache, partial

from rapidfuzz import fuzz, utils

from annie.cli.doctor.report import Advice, Checks
from annie.core.clients import VoiceClient
from annie.core.errors import AnnieError
from annie.core.settings import Settings
from annie.core.wire.speech import Speech

_ENGLISH = "The garden is quiet this morning, and the kettle is on."
_ANY_LANGUAGE = "1, 2, 3, 4, 5, 6."  # A voice reads numbers in its own language.
_LEAST_LIKENESS = 80
_WAV_BYTES_A_SECOND = 48_000


def speech_checks(settings: Settings) -> Checks:
    is_english = settings.language == "en"
    sentence = _ENGLISH if is_english else _ANY_LANGUAGE
    has_own_voice = is_english or settings.piper_voice or settings.kokoro_model

    @cache
    def sound() -> bytes:
        async def speak() -> bytes:
            async with VoiceClient(settings) as voice:
                return await voice.speak(Speech(input=sentence, response_format="wav"))

        return asyncio.run(speak())

    def speaking() -> str:
        if (seconds := len(sound()) / _WAV_BYTES_A_SECOND) < 0.5:
            raise AnnieError("Her voice makes no sound. Choose another with ANNIE_PIPER_VOICE.")
        if not has_own_voice:
            raise Advice("Her voice is English. Set ANNIE_PIPER_VOICE to one of your language.")
        return f"a sentence became {seconds:.1f} s of sound"

    def hearing() -> str:
        try:
            spoken = sound()
        except AnnieError:
            raise Advice("It is tried on her own voice, so mend that first.") from None
        return _hearing(settings, spoken, sentence if is_english else None)

    return [("speaking", speaking), ("hearing", hearing)]


def _hearing(settings: Settings, sound: bytes, expected: str | None) -> str:
    async def transcribe() -> str:
        async with VoiceClient(settings) as voice:
            return (await voice.transcribe(sound)).strip()

    heard = asyncio.run(transcribe())
    likeness = partial(fuzz.ratio, processor=utils.default_process)
    if not heard or (expected and likeness(heard, expected) < _LEAST_LIKENESS):
        raise AnnieError(
            f"She heard her own sentence as “{heard}”. Check ANNIE_WHISPER_MODEL, and that "
            "ANNIE_LANGUAGE is the language of her voice."
        )
    return f"“{heard}”"
