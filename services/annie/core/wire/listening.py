"""How closely she listens, and what the pendant hears the owner ask."""

from datetime import datetime
from typing import Literal, Self

from pydantic import Field, model_validator

from annie.core.wire.fields import Id, Instant, Name, Text, Time, Wire

Level = Literal["full", "background", "selective", "paused"]
"""From the most that is kept to the least."""
Cause = Literal["hand", "schedule", "child", "company", "emergency", "request", "call"]
"""The last two set no level. They mark speech that was for her, which no route may store."""


class Spell(Wire):
    """A stretch of time with a reason to listen differently. It holds no words."""

    id: Id
    level: Level
    cause: Cause
    since: Instant
    until: Instant | None = None

    def holds(self, at: datetime) -> bool:
        return self.since <= at and (self.until is None or at < self.until)


class Spells(Wire):
    spells: list[Spell] = Field(max_length=5000)
    version: Name = ""


class Listening(Wire):
    """The level in force."""

    level: Level = "full"
    cause: Cause | None = None
    until: datetime | None = None
    """When its cause lapses, if it does."""
    in_company: bool = False
    """Background also holds, though a stricter level may hide it."""
    description: str = ""


class LevelOrder(Wire):
    """`full` ends every earlier order, and overrules the schedule and company for now."""

    level: Level
    until: Time | None = None
    lasts: Name | None = None
    """In words, instead of `until`: "an hour", "until Monday"."""

    @model_validator(mode="after")
    def _has_one_end(self) -> Self:
        if self.until and self.lasts:
            raise ValueError("give until or lasts, not both")
        return self


class SpokenRequest(Wire):
    """A repeat of an id is answered as the first was."""

    id: Id
    text: Text
    said_at: Instant
    is_whispered: bool = False
    is_thought: bool = False
    """Not addressed to her, but said aloud and worth reading up on."""
    write: bool = False
    """Send the answer through the outbox, since no talk page took it."""


class SpokenAnswer(Wire):
    text: str
