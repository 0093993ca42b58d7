from pydantic import Field

from annie.core.wire.entities import Fact, FactAnswer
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
    """The probability that this is the answer; for the first, that one of the top three is."""
    replaces: Segment | None = None
    """The earlier statement that this one changed."""


class SearchResults(Wire):
    results: list[Found]
    overview: bool = False
    """The question named only a time or a speaker, so the results sample each conversation."""
    facts: list[Fact] = Field(default_factory=list)
    """Those that answer the question, then the steps that led there; or those that bear on it."""
    answer: FactAnswer | None = None
