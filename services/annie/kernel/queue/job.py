"""A task as those who run it see it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime

from annie.core.wire.chat import Answer
from annie.core.wire.fields import Origin
from annie.core.wire.tasks import Priority


@dataclass(frozen=True)
class Job:
    task_id: str
    name: str
    message: str
    priority: Priority
    channel: str
    origin: Origin
    session: str | None
    created_at: datetime
    asked_at: datetime


Progress = Callable[[str], None]
"""Told the whole reply so far, each time it changes."""

Work = Callable[[Job, Progress], Awaitable[Answer]]
