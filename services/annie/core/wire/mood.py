"""The owner's mood. Every figure is an estimate, and runs from -1 (low) to 1 (high)."""

from datetime import date, datetime
from typing import Literal

from pydantic import Field

from annie.core.wire.fields import Origin, Period, Time, Wire

MOST_DAYS = 92

Aspect = Literal["weekday", "part_of_day", "company", "activity"]
GuessKind = Literal["value", "blind_spot"]


class Estimate(Wire):
    """A distribution over how the owner felt. Little evidence gives a wide one."""

    mean: float
    lower: float
    upper: float
    """With `lower`, the range that holds four fifths of the distribution."""
    low: float
    even: float
    high: float
    """With `low` and `even`, the chance of each. They add up to 1."""


class Quote(Wire):
    """The owner's own words, exactly."""

    segment: str
    quote: str
    said_at: datetime
    origin: Origin


class Moment(Quote):
    """Words that showed a feeling."""

    conversation: str
    valence: float
    """The chance that they show a high mood, less the chance of a low one."""
    company: list[str]
    """Others who spoke around then, if they are known by name."""


class MoodPoint(Estimate):
    """Half an hour in which the owner was heard."""

    at: datetime
    """Its start."""
    turns: int
    energy: float | None
    """How lively their voice was beside their usual one. None without sound or a baseline."""


class MoodArc(Wire):
    day: date
    enabled: bool
    """False while the inner life is off: nothing new is read."""
    turns: int
    """How many of the owner's turns were read."""
    overall: Estimate | None
    """None if they were not heard."""
    points: list[MoodPoint]
    """Oldest first. Silence has none: draw no line across a gap."""
    moments: list[Moment]
    """The clearest, oldest first."""
    peak: Moment | None
    trough: Moment | None
    """Like `peak`, None if nothing stood out."""


class ArcQuery(Wire):
    day: Time | None = None
    """A date, or any time in the day. Today, if left out."""


class MoodDay(Estimate):
    day: date
    turns: int


class MoodSpan(Wire):
    """Any stretch of time, such as an afternoon or a week."""

    enabled: bool
    turns: int
    overall: Estimate | None
    days: list[MoodDay]
    """Those on which the owner was heard, oldest first."""
    peak: Moment | None
    trough: Moment | None
    brightest: Moment | None = None
    """With no peak, the words that leaned most that way, if any did. It is only a guess."""
    longest_talk: Moment | None = None
    """With no peak, the owner's first turn in the conversation in which they spoke most."""


class SpanQuery(Period):
    """The last 14 days, if left out; 92 at most."""


class MoodPattern(Wire):
    aspect: Aspect
    name: str
    """Such as "Monday", "evening", "Ines" or "walk the dog"."""
    direction: Literal["higher", "lower"]
    days: int
    """The separate days on which it was observed: 5 or more."""
    difference: float
    text: str
    """In a sentence."""
    examples: list[Quote]


class MoodPatterns(Wire):
    enabled: bool
    days: int
    """On how many days of the last 12 weeks the owner was heard."""
    patterns: list[MoodPattern]


class Guess(Wire):
    id: str
    kind: GuessKind
    text: str
    """Worded as a guess."""
    days: int
    """The separate days that it rests on: 5 or more."""
    quotes: list[Quote]


class Guesses(Wire):
    enabled: bool
    """While false, nothing is guessed."""
    guesses: list[Guess] = Field(default_factory=list)


class GuessSwitch(Wire):
    enabled: bool = Field(strict=True)


class ErasedGuesses(Wire):
    erased: int


class GuessIds(Wire):
    ids: list[str]
