from datetime import date, datetime, timedelta
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from annie.core.wire.fields import BigInt, Id, Name, Page, Storable, Time, Wire

OPENING = "And here are my insights from yesterday regarding this conversation:"
LONGEST_INSIGHT = 600
MOST_CHAT_TURNS = 2000
CHAT_GAP = timedelta(minutes=30)
"""A pause that ends a conversation with Annie."""

Reason = Literal["feeling", "news", "decision", "promise", "change", "length"]
FootnoteState = Literal["owed", "written", "no_model", "unsound", "forgotten"]
Insight = Annotated[str, Field(max_length=LONGEST_INSIGHT), Storable]


class JournalTurn(Wire):
    id: Id
    """The segment's; or in a chat, the turn's in `/v1/turns`."""
    speaker: Name | None
    is_owner: bool
    said_at: Time
    text: Annotated[str, Storable]
    cited: list[Id] = Field(default_factory=list)
    """In a chat, the segments that the turn became or draws on."""


class JournalEntry(Wire):
    """A page without its transcript. All of it is private, and may hold anyone's words."""

    id: str
    day: date
    """That on which the conversation began, in the owner's zone."""
    conversation: str | None
    """Null for a chat with Annie."""
    title: str | None
    began_at: datetime
    ended_at: datetime
    speakers: list[str]
    length: int
    """In turns."""
    reasons: list[Reason]
    """Why she chose it, the weightiest first."""
    file: str
    """Within the home."""
    written_at: datetime
    footnote: str | None
    """With its fixed opening. It is her thought, and never evidence."""
    footnote_state: FootnoteState
    """`unsound`: nothing that the model wrote passed the check."""
    revised: bool
    """The transcript has been corrected or added to since the footnote was written."""


class JournalPage(JournalEntry):
    turns: list[JournalTurn]
    segments: list[str]
    """All that the page rests on. Keep them with anything that is made of it."""


class JournalQuery(Page):
    day: date | None = None


class Journal(Wire):
    total: int
    pages: list[JournalEntry]
    """The latest day first, and each day's pages in the order that they were spoken."""


class Choice(Wire):
    """A conversation that is to have a page. Context copies one that it holds by itself."""

    day: date
    reasons: list[Reason] = Field(max_length=6)
    conversation: Id | None = None
    chat: list[JournalTurn] = Field(default_factory=list, max_length=MOST_CHAT_TURNS)

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if bool(self.conversation) == bool(self.chat):
            raise ValueError("give either a conversation or a chat")
        return self


class Bookmark(Wire):
    """How far the journal has come."""

    first_day: date | None
    open_day: date | None
    """Its evening has been, but she has yet to look at what was said later that night."""
    erased: BigInt | None
    """Moves on with each forgetting, and is null during one."""


class Evening(Wire):
    """What one look at the last days chose."""

    now: Time
    first_day: date
    open_day: date | None
    erased: BigInt | None = None
    """As it was before the chats were read. They are not copied if it has moved on."""
    has_model: bool
    choices: list[Choice] = Field(max_length=100)


class Filed(Wire):
    pages: int
    """How many are new."""


class Note(Wire):
    """What she made of one part of a page."""

    insight: Insight
    weight: float = Field(allow_inf_nan=False)


class Reading(Wire):
    """Her work on a footnote. It is refused if the page has changed meanwhile."""

    revision: int = Field(ge=0, le=2**31 - 1)
    read_to: int = Field(ge=0, le=2**31 - 1)
    notes: list[Note] = Field(max_length=10)
    is_done: bool = False


class Owed(Wire):
    page: JournalPage
    reading: Reading


class OwedFootnote(Wire):
    owed: Owed | None


class ChatTurnIds(Wire):
    ids: list[Id]
