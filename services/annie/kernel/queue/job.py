"""A task as those who run it see it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from annie.core.errors import AnnieError
from annie.core.wire.chat import Answer, Citation, Confidence
from annie.core.wire.fields import Origin
from annie.core.wire.tasks import Kind, Priority

PENDANT, THOUGHT = "pendant", "thought"
"""The channels of what the pendant overheard: a request by name, and a thought said aloud."""
MCP = "mcp"
"""The channel of another program's model. It too asks in the owner's name, and may not be them."""
OVERHEARD = (PENDANT, THOUGHT, MCP)


@dataclass(frozen=True)
class Job:
    task_id: str
    name: str
    message: str
    priority: Priority
    kind: Kind
    channel: str
    origin: Origin
    session: str | None
    created_at: datetime
    asked_at: datetime
    said_at: datetime
    speaker: str | None
    may_be_silent: bool = False

    @property
    def is_live(self) -> bool:
        """Someone is waiting on the line for it."""
        return self.priority == "REALTIME"

    @property
    def is_overheard(self) -> bool:
        """It is credited to the owner, but has fewer powers than what the owner writes."""
        return self.channel in OVERHEARD

    def answer(
        self, reply: str, citations: Sequence[Citation] = (), confidence: Confidence | None = None
    ) -> Answer:
        return Answer(
            reply=reply, confidence=confidence, citations=[*citations], task_id=self.task_id
        )


Progress = Callable[[str], None]
"""Told the whole reply so far, each time it changes."""


@dataclass(frozen=True)
class Control:
    """The scheduler's hold on a running task."""

    progress: Progress
    should_yield: Callable[[], bool]
    is_overdue: Callable[[], bool]


Work = Callable[[Job, Control], Awaitable[Answer]]


class Pause(Exception):
    """Not a failure: the task stops here, and will resume from its journal."""


class Preempted(Pause):
    pass


class AwaitingApproval(Pause):
    def __init__(self, card: str) -> None:
        self.card = card


class UnderWay(Pause):
    """Too long for a chat, which goes on as a task. The message is the reply that says so."""


class GaveUp(AnnieError):
    """The task cannot be done. The message is the reply that says why, and what was tried."""
