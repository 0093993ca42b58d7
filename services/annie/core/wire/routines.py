from datetime import datetime
from typing import Literal

from pydantic import Field

from annie.core.wire.fields import Id, Time, Wire
from annie.core.wire.messages import Draft

RunState = Literal["due", "running", "done", "missed", "failed"]


Lane = Literal["day", "cycle", "inner", "night"]
SLOW_LANES: dict[str, Lane] = {
    "cycle": "cycle",
    "journal": "inner",
    "awakening": "inner",
    "review": "inner",
    "upkeep": "night",
}
"""Routines that may take long run beside the rest, which are in the `day` lane."""


class Run(Wire):
    """One firing of a routine."""

    id: str
    routine: str
    state: RunState
    due_at: datetime
    now: datetime
    """The time that the routine is to take it to be."""


class Routine(Wire):
    name: str
    schedule: str
    next_at: datetime | None
    recent: list[Run]
    """The last few, newest first, with those that were missed."""


class Routines(Wire):
    routines: list[Routine]


class RunRequest(Wire):
    now: Time | None = None
    """Replaces the clock, for the routine and for the gate."""


class Claim(Wire):
    worker: Id
    lane: Lane | None = None
    """Any but the night's, if left out."""
    living: list[Id] | None = Field(None, max_length=1000)
    """The workers that are alive, if it knows. They keep their runs, and any other loses its."""


class Claimed(Wire):
    run: Run | None


class Outcome(Wire):
    drafts: list[Draft] = Field(max_length=20)
