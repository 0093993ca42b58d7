from datetime import date, datetime
from typing import Literal

from annie.core.wire.fields import Time, Wire

Outcome = Literal["correction", "dismissal", "edit", "failure"]


class ReviewLesson(Wire):
    """What later prompts are told."""

    id: str
    text: str
    is_general: bool
    """It is about her manner, so it goes with any request. Others go with a like request."""
    days: int
    """On how many days a review has drawn it."""
    learned_at: datetime
    expires_at: datetime


class ReviewLessons(Wire):
    lessons: list[ReviewLesson]


class Reviewed(Wire):
    """One of a day's worst interactions."""

    at: datetime
    outcomes: list[Outcome]
    summary: str
    """What went wrong, in code's words."""
    task_id: str | None
    request: str | None
    """The opening of what was asked, or of what she said unprompted."""
    lesson: str | None


class Review(Wire):
    day: date
    interactions: int
    """How many had a bad outcome."""
    worst: list[Reviewed]


class Reviews(Wire):
    reviews: list[Review]


class ReviewRequest(Wire):
    now: Time
