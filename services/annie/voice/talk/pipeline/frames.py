"""What the stages of a call hand to each other."""

import asyncio
from dataclasses import dataclass, field
from typing import Literal

from pipecat.frames.frames import (
    ControlFrame,
    DataFrame,
    OutputTransportMessageUrgentFrame,
    SystemFrame,
)

from annie.core.wire.fields import Wire

Fault = Literal["no_words", "too_long", "deaf", "echo", "hushed"]


@dataclass
class Turn(DataFrame):
    """All that the owner said before a pause that ended it."""

    text: str = ""
    fault: Fault | None = None
    is_whispered: bool = False
    cut_in: bool = False
    """It began while she was speaking."""
    resumes: bool = False


@dataclass
class Aside(DataFrame):
    """Something to say that answers no turn."""

    text: str


@dataclass
class Phrase(DataFrame):
    text: str
    is_quiet: bool = False


@dataclass
class Played(ControlFrame):
    """Follows some phrases, and is set once the last of their sound has gone out."""

    reached: asyncio.Event = field(default_factory=asyncio.Event)
    is_whole: bool = True


@dataclass
class Hush(SystemFrame):
    """The owner interrupted by hand."""


def shown(message: Wire) -> OutputTransportMessageUrgentFrame:
    """For the client, ahead of any sound that waits."""
    return OutputTransportMessageUrgentFrame(message)
