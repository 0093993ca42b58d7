from pydantic import Field

from annie.core.wire.fields import MAX_PAGE, Period, Scope, Text, Time, Wire
from annie.core.wire.segments import Segment


class SearchQuery(Period):
    q: Text
    limit: int = Field(10, ge=1, le=MAX_PAGE)
    offset: int = Field(0, ge=0, le=MAX_PAGE)
    scope: Scope | None = None
    """With `family`, only that scope is seen; otherwise all."""
    now: Time | None = None
    """Replaces the clock."""


class Found(Segment):
    """A segment that a search brought back."""

    score: float
    """Orders the results of one search; it means nothing across searches."""
    confidence: float
    """From 0 to 1: how well this segment, read with its neighbours, covers the question."""


class SearchResults(Wire):
    results: list[Found]
    facts: list[dict[str, str]] = Field(default_factory=list)
    """Always empty: Annie keeps what was said, and derives no facts from it."""
