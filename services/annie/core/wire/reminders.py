from datetime import datetime
from typing import Annotated

from pydantic import Field

from annie.core.wire.fields import Id, Text, Time, Wire


class NewReminder(Wire):
    text: Annotated[Text, Field(max_length=1000)]
    when: Id
    """In words ("every Monday at 8", "in 20 minutes"), or an ISO 8601 time."""
    request_id: Id | None = None
    """A repeat returns the first result."""
    now: Time | None = None
    """Replaces the clock for reading `when`."""


class Reminder(Wire):
    id: str
    text: str
    next_at: datetime | None
    """None once it has gone off for the last time, or is cancelled."""
    repeats: str | None
    """Such as "every Monday at 08:00"."""


class Reminders(Wire):
    reminders: list[Reminder]
