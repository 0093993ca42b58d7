"""What passes over `WS /v1/talk` beside the sound. docs/voice.md describes it."""

from typing import Literal

from pydantic import Field

from annie.core.wire.chat import Citation
from annie.core.wire.fields import Wire

TALK = "talk"
"""The channel of a live call."""
PROTOCOL = "annie.talk"
MAX_FRAME_BYTES = 8_000


class Ready(Wire):
    type: Literal["ready"] = "ready"
    input_rate: int
    output_rate: int


class Signal(Wire):
    type: Literal["flush", "silent", "done"]
    """`flush`: the owner has begun, so drop what is not yet played. `silent`: she chose to say
    nothing. `done`: she has finished."""


class Transcript(Wire):
    type: Literal["heard"] = "heard"
    text: str
    resumes: bool
    """The owner went on after a pause, so this replaces the last one."""


class Settled(Wire):
    """An approval was decided aloud."""

    type: Literal["settled"] = "settled"
    approval: str


class Said(Wire):
    type: Literal["draft", "reply", "notice", "voiceless"]
    """A `draft` is the reply so far. `voiceless` is a notice that she could not say herself."""
    text: str
    citations: list[Citation] = Field(default_factory=list)
    approval: str | None = None
    """The id of the approval that the text asks for."""
