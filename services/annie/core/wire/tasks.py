from datetime import datetime
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from annie.core.wire.chat import Citation, Confidence, Request
from annie.core.wire.fields import Id, Origin, Page, Wire
from annie.core.wire.pictures import Picture

Priority = Literal["REALTIME", "HIGH", "NORMAL", "LOW", "BACKGROUND"]
QueuePriority = Literal["HIGH", "NORMAL", "LOW", "BACKGROUND"]
State = Literal["QUEUED", "RUNNING", "SUSPENDED", "COMPLETED", "FAILED", "CANCELLED", "TIMEOUT"]

Kind = Literal["request", "trigger", "saved", "routine", "musing"]

SHORT_ID = 8
"""How much of a task's id is shown to people."""

AnyCase = BeforeValidator(lambda value: value.upper() if isinstance(value, str) else value)


class TaskRequest(Request):
    name: Id | None = None
    priority: Annotated[QueuePriority, AnyCase] | None = None
    """If left out, the kind decides: HIGH for a trigger, LOW for a routine, BACKGROUND for a
    musing, and otherwise NORMAL."""
    kind: Kind = "request"
    """A `routine`, or something that the owner `saved`, waits its turn however full the queue."""


class Reprioritise(Wire):
    priority: Annotated[QueuePriority, AnyCase]


class TaskQuery(Page):
    state: Annotated[State, AnyCase] | None = None


class Task(Wire):
    """One piece of Annie's work."""

    task_id: str
    name: str
    priority: Priority
    state: State
    source: str
    kind: Kind
    origin: Origin
    created_at: datetime
    backend: str | None
    result: str | None
    error: str | None
    confidence: Confidence | None
    citations: list[Citation]
    pictures: list[Picture] = Field(default_factory=list)
    is_inner: bool = False
    """Its result voices her own thoughts, which are for the owner alone."""


class Tasks(Wire):
    tasks: list[Task]
