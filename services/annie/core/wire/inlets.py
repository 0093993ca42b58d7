"""What `annie listen` and voice say to each other."""

from typing import Literal

from pydantic import Field

from annie.core.wire.fields import Wire

Device = Literal["pendant", "microphone"]

NAME = r"[\w.-]{1,40}"
MAX_AGE = 366 * 86_400
# How often streamed sound is delivered: seldom in silence, and often while a sentence may end.
PIECE_SECONDS = 1.0
HURRIED_SECONDS = 0.2


class Listened(Wire):
    device: Device
    name: str = Field(pattern=f"^{NAME}$")
    """Tells one sender from another."""
    sample_rate: int = Field(16_000, ge=8000, le=48_000)
    age: float = Field(0, ge=0, le=MAX_AGE)
    """Seconds since the sound ended."""
    is_last: bool = False
    battery: int | None = Field(None, ge=0, le=100)


class Taken(Wire):
    in_speech: bool
    """A sentence is under way."""
