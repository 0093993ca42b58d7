from datetime import datetime
from typing import Annotated, Literal

from pydantic import Base64Bytes, Field

from annie.core.wire.fields import Id, Name, Page, Period, Storable, Text, Wire
from annie.core.wire.pictures import Picture


class Button(Wire):
    label: Name
    says: Annotated[str, Field(max_length=60), Storable]
    """The command that a tap sends, as if the owner had typed it."""


class Manner(Wire):
    """How a message is delivered, and what it is about."""

    silent: bool = False
    """Without a sound or a banner."""
    spoken: bool = False
    """As a voice note too."""
    buttons: list[Button] = Field(default_factory=list)
    cited: list[Id] = Field(default_factory=list)
    """The segments that it draws on. It is forgotten with any of them."""
    items: list[Id] = Field(default_factory=list)
    """The ids of what it speaks of, in order, so that a reply can say "the second"."""
    tags: dict[Name, Annotated[str, Storable]] = Field(default_factory=dict)
    """What its routine wants to remember of it, such as its tone."""


class Draft(Manner):
    """Something to say unprompted, if the gate allows."""

    key: Id
    """A kind has one message for each key, however often it is drafted."""
    text: Text
    picture: Base64Bytes | None = None
    """A PNG or a JPEG. It is given in base 64, and read as bytes."""
    keeps_minutes: float | None = Field(None, ge=-(10**7), le=10**7)
    """If it is held for this long, it is never sent."""


class Notice(Wire):
    """From voice or the worker. An `alert` goes at once; the rest wait for a good moment."""

    kind: Literal["alert", "notice", "feed"]
    key: Id
    """Sending it again says nothing twice."""
    text: Text


class Message(Manner):
    """Something that Annie says outside a chat."""

    id: str
    kind: str
    text: str
    state: Literal["sent", "held"]
    reason: str
    at: datetime
    channel: str
    decision: Literal["now", "later", "never"]
    """The gate's. A message that it has passed is `held` only until its channel takes it."""
    has_picture: bool
    pictures: list[Picture] = Field(default_factory=list)
    """What the tasks that it reports on drew."""
    recipient: str | None = None
    """The id of the person that it was shared with. None is the owner."""


class MessageQuery(Page, Period):
    kind: Id | None = None


class Messages(Wire):
    messages: list[Message]


class Posted(Wire):
    """A wake-up: this outbox row is ready for its channel."""

    id: str
