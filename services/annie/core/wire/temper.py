"""How she feels, how much she wants to write, and what each cycle decided."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from annie.core.wire.fields import Id, Page, Period, Time, Wire

CYCLE = "cycle"
"""The routine, and so the kind of what she writes of her own accord."""
MOST_KEYS = 500

Level = Annotated[float, Field(ge=0, le=1)]
Push = Annotated[float, Field(ge=-1, le=1)]
Reason = Literal["open_loop", "article", "association"]
Verdict = Literal["content", "no_reason", "held", "reached_out"]


class Feeling(Wire):
    """The defaults are the baselines that she drifts back to."""

    warmth: Level = 0.6
    energy: Level = 0.5
    concern: Level = 0.2
    playfulness: Level = 0.5


class Temper(Wire):
    inner_life: bool
    spontaneous: bool
    feeling: Feeling
    baseline: Feeling
    words: str
    """The feeling in a few words, such as "warm and a little playful", or "steady"."""
    desire: Level
    """To reach out."""
    last_contact_at: datetime | None
    """When the owner last wrote, or she last reached out."""
    last_cycle_at: datetime | None
    reached_out_today: int
    most_a_day: int
    unanswered: int
    """How often she has reached out since the owner last wrote."""
    thoughts_today: int
    daily_thoughts: int


class TemperQuery(Wire):
    now: Time | None = None
    """Replaces the clock."""


class Cycle(Wire):
    """One turn of perceiving, thinking, feeling and deciding. It holds nobody's words."""

    id: str
    """That of its run."""
    at: datetime
    noticed: list[str]
    """The sources that had something new, such as `speech`."""
    thought: str | None
    """The id of the thought that she had."""
    feeling: Feeling
    desire: Level
    threshold: Level
    decision: Verdict
    """`content`: desire was under the threshold. `no_reason`: it was over, with nothing to say.
    `held`: by the gate, or because spontaneous messages are off."""
    reason: Reason | None
    """What she wrote about, or would have."""
    rule: str | None
    """What held it, such as `night` or `unanswered`."""
    message: str | None
    """Its id in `/v1/messages`."""


class CycleQuery(Page, Period):
    decision: Verdict | None = None


class Cycles(Wire):
    total: int
    cycles: list[Cycle]
    """Newest first."""


class Stir(Wire):
    """How far something moves each dimension: 1 is all the way up, and -1 all the way down."""

    warmth: Push = 0
    energy: Push = 0
    concern: Push = 0
    playfulness: Push = 0


class Opening(Wire):
    """A reason to write. It holds ids alone: the words are read afresh when she writes."""

    key: Id
    """She writes once at most for each."""
    reason: Reason
    form: Literal["promise", "plan", "article", "echo"]
    subject: Id
    """A promise, a segment or a perception."""
    echo: Id | None = None
    """An earlier segment that it calls to mind."""
    segments: list[Id] = Field([], max_length=MOST_KEYS)
    """It is forgotten with any of them."""
    opens_at: Time
    closes_at: Time


class Keys(Wire):
    """Hashes that stand for things perceived."""

    keys: list[Id] = Field(max_length=MOST_KEYS)


class Musing(Wire):
    """Asks for one of the day's thoughts."""

    run: Id
    now: Time
    is_idle: bool
    """It is about nothing of the owner's. Such thoughts get the first half of the budget."""


class Allowance(Wire):
    began_at: datetime | None
    """When the cycle began, by the clock and not by any `now`. None if it may not think."""


class Perceived(Wire):
    """What a cycle brings to the kernel."""

    keys: list[Id] = Field(max_length=MOST_KEYS)
    noticed: list[Id] = Field(max_length=20)
    segments: list[Id] = Field(max_length=MOST_KEYS)
    stirs: list[Stir] = Field(max_length=MOST_KEYS)
    openings: list[Opening] = Field(max_length=MOST_KEYS)
    thought: Id | None = None
    is_away: bool = False
    """The owner is seldom about at this hour."""


class Urge(Wire):
    openings: list[Opening]
    """What she may write about, best first. Empty unless desire has passed the threshold."""
