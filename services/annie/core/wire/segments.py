from datetime import datetime

from pydantic import Field, StrictBool

from annie.core.wire.fields import Id, Name, Origin, Page, Period, Scope, Text, Time, Wire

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
    """`private`, if left out."""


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


class SegmentBatch(Wire):
    segments: list[NewSegment] = Field(max_length=MAX_BATCH)


class Stored(Wire):
    """What became of a batch. A revision counts as stored."""

    stored: int
    duplicates: int


class SegmentQuery(Page, Period):
    conversation: Id | None = None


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


class ConversationQuery(Page, Period):
    pass


class ConversationPage(Wire):
    total: int
    conversations: list[Conversation]
