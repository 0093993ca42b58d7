from datetime import datetime
from typing import Literal

from pydantic import Field, StrictBool

from annie.core.wire.fields import Id, Name, Origin, Text, Time, Wire
from annie.core.wire.messages import Button
from annie.core.wire.pictures import Picture

Confidence = Literal["sure", "unsure", "unknown"]


class Request(Wire):
    """What a chat and a task have in common."""

    message: Text
    request_id: Id | None = None
    """A repeat returns the first result."""
    channel: Id = "api"
    origin: Origin = "owner"
    said_at: Time | None = None
    """When the message was written, if that was not just now."""
    speaker: Name | None = None
    """Who wrote it, if its origin is not the owner."""
    now: Time | None = None
    """Replaces the clock for reading and writing words such as "yesterday"."""


class ChatRequest(Request):
    session: Id | None = None
    """If left out, the owner's one conversation."""
    stream: StrictBool = False
    may_be_silent: StrictBool = False
    """The caller reads `silent`, so she may leave a last "ok thanks" unanswered."""


class Pointing(Wire):
    """The owner is about to reply to the earlier message of hers that shows this text."""

    text: Text


class Citation(Wire):
    """Words that an answer rests on. Code picks them from memory; a model never does."""

    id: str
    speaker: str | None
    said_at: datetime
    quote: str
    attribution: str
    """Who and when, in words: "Ines, yesterday at 08:05"."""
    origin: Origin = "overheard"

    def line(self) -> str:
        return f"{self.attribution}: “{self.quote}”"


class Inner(Wire):
    """Marks words as her own thinking, which is no evidence that anything happened."""

    cited: list[str] = Field(default_factory=list)
    """The segments that prompted it. It is forgotten with any of them."""


class Answer(Wire):
    """Annie's reply to one message."""

    reply: str
    confidence: Confidence | None
    """None when memory was not asked."""
    citations: list[Citation]
    task_id: str
    backend: str | None = None
    """The language model that wrote the reply (such as `local`), or None if code did."""
    intent: str | None = None
    """The command that the message was taken for."""
    buttons: list[Button] = Field(default_factory=list)
    pictures: list[Picture] = Field(default_factory=list)
    awaits_approval: bool = False
    """The task goes on once the owner has decided on its approval."""
    silent: bool = False
    """The conversation had ended and she chose to say nothing, so `reply` is empty."""
    inner: Inner | None = None
    """Set if the reply voices her own thoughts, or other memory that is never cited."""

    def drawn_from(self) -> list[str]:
        """The segments with which the reply is to be forgotten."""
        prompts = self.inner.cited if self.inner else []
        return [*dict.fromkeys([*(citation.id for citation in self.citations), *prompts])]

    def with_sources(self) -> str:
        """The reply, followed by its citations unless it already quotes them."""
        if not (self.backend and self.citations):
            return self.reply
        return "\n".join([self.reply, "", *(citation.line() for citation in self.citations)])
