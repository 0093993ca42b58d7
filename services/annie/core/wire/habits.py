from datetime import datetime, time
from typing import Annotated, Literal

from pydantic import BeforeValidator

from annie.core.dates.names import WEEKDAYS
from annie.core.wire.fields import Origin, Page, Time, Wire

Consent = Literal["observe", "mention", "remind"]

DAY_NAMES = tuple(day.title() for day in WEEKDAYS)


class Occurrence(Wire):
    """Words in which the owner said that they had done it."""

    segment: str
    quote: str
    said_at: datetime
    origin: Origin
    done_at: datetime


class Habit(Wire):
    """Something that the owner has said they did, on five days or more of the last eight weeks."""

    id: str
    activity: str
    """Such as "walk the dog"."""
    consent: Consent
    """`observe`: only listed. `mention`: she answers questions with it. `remind`: she may write."""
    times_a_week: float
    usual_days: list[str]
    """Such as "Monday". Empty if it keeps to none."""
    usual_time: time | None
    """When it is usually heard of, in the owner's zone."""
    occurrences: list[Occurrence]
    """One a day, oldest first."""


class HabitQuery(Page):
    now: Time | None = None
    """Replaces the clock."""


class Habits(Wire):
    total: int
    habits: list[Habit]


class HabitChange(Wire):
    consent: Annotated[Consent, BeforeValidator(lambda v: v.lower() if isinstance(v, str) else v)]
