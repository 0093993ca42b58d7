from datetime import datetime
from typing import Literal

from pydantic import Field

from annie.core.wire.chat import Citation, Confidence
from annie.core.wire.fields import Id, Origin, Page, Text, Wire
from annie.core.wire.messages import Button
from annie.core.wire.pictures import Picture


class ChatTurn(Wire):
    id: int
    """A later turn has a higher one."""
    role: Literal["user", "assistant"]
    text: str
    at: datetime
    task_id: str | None
    kind: str | None
    """That of the message in `/v1/messages`, if she said this outside a chat."""
    cited: list[str]
    """The segments that it draws on."""
    channel: str | None
    """This and all that follows are kept with the task, for a week."""
    backend: str | None
    confidence: Confidence | None
    citations: list[Citation]
    buttons: list[Button]
    pictures: list[Picture] = Field(default_factory=list)
    met_with_silence: bool = False
    """It ended the conversation, and she chose to leave it at that."""
    is_inner: bool = False
    """It voices her own thoughts."""


class TurnQuery(Page):
    session: Id | None = None
    origin: Origin = "owner"
    q: Text | None = None
    """Words that the turn must hold."""


class ChatTurns(Wire):
    turns: list[ChatTurn]


class Rule(Wire):
    id: str
    text: str


class Rules(Wire):
    rules: list[Rule]
