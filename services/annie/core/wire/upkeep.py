"""What the night's upkeep found. None of it holds content."""

from datetime import datetime
from typing import Literal

from pydantic import Field, computed_field

from annie.core.wire.fields import Id, Instant, Text, Wire

UPKEEP = "upkeep"
"""The routine's name, and the kind of its messages."""

StepName = Literal[
    "decay", "log", "tables", "index", "reindex", "files", "inbox", "audit", "backup", "drill"
]


class Result(Wire):
    state: Literal["ok", "repaired", "failed", "skipped"] = "ok"
    counts: dict[Id, int] = Field(default_factory=dict)
    advice: Text | None = None
    """For the owner: what is wrong, and what to do. It may name a file."""


class UpkeepStep(Result):
    name: StepName
    seconds: float = Field(ge=0, allow_inf_nan=False)


class StepProgress(Wire):
    result: Result | None
    """None while it goes on."""


class Report(Wire):
    run: Id
    began_at: Instant
    ended_at: Instant
    steps: list[UpkeepStep] = Field(max_length=20)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        """No step failed."""
        return all(step.state != "failed" for step in self.steps)


class Upkeep(Wire):
    last: Report | None
    next_at: datetime | None
    """None if upkeep is off."""
