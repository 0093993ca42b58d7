from datetime import datetime
from typing import Self

from pydantic import Field, StrictBool, model_validator

from annie.core.wire.fields import MAX_PAGE, Id, Name, Origin, Page, Period, Scope, Text, Time, Wire
from annie.core.wire.heard import Prosody

MAX_BATCH = 1000


class NewSegment(Wire):
    """One turn of speech or one message, to be remembered."""

    text: Text
    id: Id | None = None
    """Sending an id again stores nothing new, or a revision if the text changed."""
    speaker: Name | None = None
    is_owner: StrictBool | None = None
    """Credits the words to the owner. It authorises nothing."""
    said_at: Time | None = None
    """Now, if left out."""
    conversation: Id | None = None
    """If left out, silence decides where one conversation ends and the next begins."""
    source: Id | None = None
    origin: Origin | None = None
    """`overheard`, if left out."""
    scope: Scope | None = None
    """If left out, `private` unless she finds it to be household logistics."""


class Segment(Wire):
    """One remembered turn of speech or message."""

    id: str
    text: str
    speaker: str | None
    is_owner: bool
    said_at: datetime
    conversation: str
    source: str
    origin: Origin
    scope: Scope
    prosody: Prosody | None = None
    """Only for the owner's voice, when Annie heard the sound herself."""


class SegmentChange(Wire):
    """The owner's correction. What rests on the segment is worked out again."""

    text: Text | None = None
    speaker: Name | None = None
    """The owner's name, or "me", also sets `is_owner`."""
    is_owner: StrictBool | None = None
    scope: Scope | None = None
    whole_voice: StrictBool = False
    """Give the same speaker to all that this voice said in the conversation."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if all(part is None for part in (self.text, self.speaker, self.is_owner, self.scope)):
            raise ValueError("give a text, speaker, is_owner or scope")
        return self


class SegmentBatch(Wire):
    segments: list[NewSegment] = Field(max_length=MAX_BATCH)


class Stored(Wire):
    """What became of a batch. A revision counts as stored."""

    stored: int
    duplicates: int


class SegmentQuery(Page, Period):
    conversation: Id | None = None
    speaker: Id | None = None
    source: Id | None = None
    """What the source begins with, such as `import:`."""
    scope: Scope | None = None
    """With `family`, only that scope is seen; otherwise all."""


class SegmentPage(Wire):
    total: int
    segments: list[Segment]


class Conversation(Wire):
    id: str
    title: str | None
    started_at: datetime
    ended_at: datetime
    finished: bool
    segments: int
    speakers: list[str] = Field(default_factory=list)
    """Those of its first 200 segments, the most heard first."""
    source: str | None = None
    """That of its first segment, as is `origin`."""
    origin: Origin | None = None


class ConversationQuery(Page, Period):
    pass


class ConversationPage(Wire):
    total: int
    conversations: list[Conversation]


class TranscriptQuery(Wire):
    conversation: Id | None = None
    segment: Id | None = None
    """In place of `conversation`: the one that it is in."""
    limit: int = Field(100, ge=1, le=MAX_PAGE)
    offset: int | None = Field(None, ge=0, le=10**12)
    """If left out, the page opens a little before `segment`, or at the start."""

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if bool(self.conversation) == bool(self.segment):
            raise ValueError("give either a conversation or a segment")
        return self


class TranscriptPage(Wire):
    conversation: Conversation
    offset: int
    segments: list[Segment]
