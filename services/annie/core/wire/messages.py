from datetime import datetime
from typing import Literal

from annie.core.wire.fields import Wire


class Message(Wire):
    """Something that Annie says outside a chat."""

    id: str
    kind: str
    text: str
    state: Literal["sent", "held"]
    reason: str
    at: datetime
    channel: str


class Messages(Wire):
    messages: list[Message]


class Posted(Wire):
    """A wake-up: this outbox row is ready for its channel."""

    id: str
