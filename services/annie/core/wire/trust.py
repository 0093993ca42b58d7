"""How things turned out, how far she can be trusted, and what she may do unasked."""

from datetime import datetime
from typing import Literal

from annie.core.wire.fields import Page, Period, Wire

Dimension = Literal[
    "accuracy",
    "judgment",
    "sensitivity",
    "proactiveness",
    "autonomy",
    "confidentiality",
    "continuity",
]
Domain = Literal[
    "answers",
    "memory",
    "chat",
    "promises",
    "reminders",
    "notes",
    "skills",
    "tasks",
    "mail",
    "calendar",
    "sharing",
    "messages",
]
Trend = Literal["rising", "steady", "falling"]
TrialState = Literal["proposed", "running", "kept", "declined", "unanswered", "revoked", "ended"]
ReplyState = Literal["waiting", "sending", "sent", "stopped", "held", "unknown"]


class Signal(Wire):
    """Something that really happened, and says how she did. It holds no words."""

    id: str
    kind: str
    label: str
    """The kind, as a sentence for the owner."""
    is_good: bool
    weight: float
    dimension: Dimension
    domain: Domain
    at: datetime
    task_id: str | None
    """The chat or task that it judges."""
    message_id: str | None
    """The unprompted message that it judges."""
    reaction_id: str | None
    """The chat in which the owner reacted."""
    edited: float | None
    """Of a draft that was sent: the share of it that the owner changed, from 0 to 1."""


class SignalQuery(Page, Period):
    dimension: Dimension | None = None
    is_good: bool | None = None


class Signals(Wire):
    total: int
    signals: list[Signal]


class Rating(Wire):
    dimension: Dimension
    about: str
    """What it measures, in a few words."""
    score: float | None
    """From 0 to 1. None with fewer than five signals."""
    trend: Trend | None
    """The last 14 days against those before. None unless each has five signals."""
    count: int
    good: int
    bad: int


class Lowering(Wire):
    """Less autonomy in one domain, after a mistake."""

    domain: Domain
    cause: str
    effect: str
    since: datetime
    until: datetime


class Readiness(Wire):
    """How near she is to proposing a step up, by her latest drafts of mail."""

    count: int
    needed: int
    acceptance: float | None
    edits_shrink: bool
    obstacle: str | None
    """Why she proposes nothing now. None if nothing is in the way."""


class Trial(Wire):
    """A standing approval to send routine replies from one account to fixed recipients."""

    id: str
    state: TrialState
    terms: str
    account: str
    recipients: list[str]
    proposed_at: datetime
    ends_at: datetime | None
    """When a proposal lapses, or a trial ends. None once it is kept."""
    sent: int
    stopped: int


class TrialDecision(Wire):
    decision: Literal["accept", "decline", "keep", "revoke"]


class RoutineReply(Wire):
    """A reply that goes by itself unless it is stopped."""

    id: str
    state: ReplyState
    to: str | None
    text: str | None
    """None, as is `to`, once its draft has gone."""
    goes_at: datetime | None
    """None until its notice has been delivered."""


class Trust(Wire):
    is_on: bool
    """With the inner life off nothing is counted, lowered, proposed or sent unasked."""
    days: int
    """How far back the ratings look."""
    ratings: list[Rating]
    lowered: list[Lowering]
    readiness: Readiness
    trial: Trial | None
    """The latest, in whatever state."""
    waiting: list[RoutineReply]
