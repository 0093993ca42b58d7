from datetime import datetime
from typing import Literal

from pydantic import Field

from annie.core.wire.fields import Id, Page, Period, Wire

Zone = Literal["listening", "thinking", "acting"]
Phase = Literal["start", "decision", "complete", "error"]
Datum = str | int | float | bool | list[str] | None

EVENT_ID = r"^\d{1,18}-\d{1,18}$"


class Event(Wire):
    id: str = ""
    """Given by the stream; a later event has a greater pair of numbers."""
    at: datetime
    creature: str
    component: str
    event_type: str
    task_id: str | None
    decision: str
    reasoning: str
    alternatives: list[str]
    data: dict[str, Datum]
    phase: Phase = "decision"
    """A piece of work has a `start`, then one `complete` or `error`. A `decision` takes no time."""
    work: str | None = None
    """The same on the start and the end of one piece of work."""


class EventQuery(Page, Period):
    creature: Id | None = None
    task_id: Id | None = None
    after: str | None = Field(None, pattern=EVENT_ID)
    """List what follows this event, oldest first. Otherwise the newest come first."""


class Events(Wire):
    events: list[Event]


class CreatureCard(Wire):
    id: str
    zone: Zone
    service: str
    process: str
    hands_to: list[str]
    """The creatures that its work passes on to."""
    is_dormant: bool
    """Always false: every creature has its process."""


class Creatures(Wire):
    creatures: list[CreatureCard]
