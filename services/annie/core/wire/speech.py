from typing import Annotated, Literal

from pydantic import Field

from annie.core.wire.fields import Text, Wire

SoundFormat = Literal["mp3", "opus", "aac", "flac", "wav", "pcm"]
MEDIA_TYPES: dict[SoundFormat, str] = {
    "mp3": "audio/mpeg",
    "opus": "audio/ogg",
    "aac": "audio/aac",
    "flac": "audio/flac",
    "wav": "audio/wav",
    "pcm": "audio/pcm",
}
SPEECH_RATE = 24_000  # That of OpenAI's raw samples and of Kokoro, and one that Opus takes.


class Speech(Wire):
    """OpenAI's request for speech. Its `model` and `voice` are ignored: a setting chooses."""

    input: Annotated[Text, Field(max_length=4096)]
    response_format: SoundFormat = "mp3"
    speed: float = Field(1, ge=0.25, le=4)
    stream_format: Literal["audio", "sse"] = "audio"
    quiet: bool = False
    """Softer and slower, as when she thinks aloud. The pendant then takes it for nobody's words."""
