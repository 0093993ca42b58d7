"""What voice hands to context."""

from datetime import date
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from annie.core.wire.fields import Storable, Wire

Route = Literal["omi-transcript", "omi-audio", "omi-conversation"]


class Turn(Wire):
    id: str
    text: Annotated[str, Storable]
    speaker: str | None = None
    is_owner: bool = False
    said_at: AwareDatetime
    ended_at: AwareDatetime
    opens_conversation: bool = False
    """The sender saw a new conversation begin, though the silence before it may be short."""


class DaySummary(Wire):
    """Omi's own account of a day. A model wrote it, so it is kept but is never evidence."""

    day: date
    text: Annotated[str, Storable]


class Heard(Wire):
    route: Route
    turns: list[Turn] = Field(default_factory=list)
    finished: str | None = None
    """Set when `turns` is a whole finished conversation: the id that it is kept under."""
    summary: DaySummary | None = None


class DaySummaries(Wire):
    total: int
    summaries: list[DaySummary]


class Input(Wire):
    name: str
    last_at: AwareDatetime
    warning: str | None = None


class Inputs(Wire):
    inputs: list[Input]


class Transcription(Wire):
    text: str
