"""Her inner thoughts, and the five kinds of memory. Only two of them say what happened."""

from datetime import datetime
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from annie.core.wire.entities import Fact
from annie.core.wire.fields import Id, Page, Period, Text, Time, Wire
from annie.core.wire.search import Found

LONGEST_THOUGHT = 1000
MOST_SEGMENTS = 1000

Writer = Literal["model", "code"]
EvidenceKind = Literal["episodes", "knowledge"]
ImpressionKind = Literal["thoughts", "perceptions", "open_loops"]
MemoryKind = Literal[EvidenceKind, ImpressionKind]
MEMORY_KINDS: tuple[MemoryKind, ...] = get_args(MemoryKind)
IMPRESSION_KINDS: tuple[ImpressionKind, ...] = get_args(ImpressionKind)

Asked = Annotated[Text, Field(max_length=LONGEST_THOUGHT)]


class NewThought(Wire):
    """All that its writer was shown must be named here, so that it is forgotten with that."""

    text: Annotated[Text, Field(max_length=LONGEST_THOUGHT), AfterValidator(str.strip)]
    written_by: Writer
    id: Id | None = None
    """One that was kept or erased before is left so. If left out, it derives from the rest."""
    at: Time | None = None
    """Now, if left out."""
    began_at: Time | None = None
    """When she began to gather it. It is turned away if anything has been forgotten since."""
    segments: list[Id] = Field([], max_length=MOST_SEGMENTS)
    """The speech that prompted it, and that of any promise or fact that did."""
    perceptions: list[Id] = Field([], max_length=200)
    thoughts: list[Id] = Field([], max_length=20)
    """The earlier thoughts that it builds on."""


class Thought(Wire):
    """Something that she thought. It is no evidence that anything happened."""

    id: str
    text: str
    at: datetime
    written_by: Writer
    segments: list[str]
    perceptions: list[str]
    thoughts: list[str]


class Kept(Wire):
    thought: Thought | None
    """None if it was erased, or draws on something forgotten. It must then not be acted on."""
    is_new: bool


class ThoughtQuery(Page, Period):
    q: Asked | None = None
    """Only those that bear on this, by words or meaning, the closest first."""
    written_by: Writer | None = None
    inherited: bool = False
    """`segments` also holds those of the thoughts that each builds on."""


class Told(Wire):
    """Thoughts that she is about to voice, so that a microphone may bring them back."""

    thoughts: list[Id] = Field(max_length=100)


class Thoughts(Wire):
    total: int
    thoughts: list[Thought]


class ErasedThoughts(Wire):
    erased: int


class RecallQuery(Period):
    q: Asked
    kinds: list[MemoryKind] = Field([*MEMORY_KINDS], min_length=1, max_length=len(MEMORY_KINDS))
    limit: int = Field(5, ge=1, le=50)
    """Of each kind."""
    now: Time | None = None
    """Replaces the clock."""


class Impression(Wire):
    """A thought, a perception or an open loop. It has no speaker or quote, so none can cite it."""

    kind: ImpressionKind
    id: str
    text: str
    at: datetime
    closeness: float
    """To the query, from 0 to 1. It is not a confidence that anything is so."""
    segments: list[str]
    """The speech that it is to be forgotten with."""


class Impressions(Wire):
    impressions: list[Impression]


class Recalled(Wire):
    """Each list has the best first."""

    episodes: list[Found]
    knowledge: list[Fact]
    impressions: list[Impression]
    """The three kinds that are never evidence."""
