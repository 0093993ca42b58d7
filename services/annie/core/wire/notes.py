from datetime import datetime

from annie.core.wire.fields import Id, Origin, Page, Text, Wire


class NewNote(Wire):
    title: Id
    text: Text
    origin: Origin = "owner"
    """`outside` if whoever wrote it had read text that the owner did not write."""
    is_her_thinking: bool = False
    """It holds Annie's own thoughts, so it is no evidence that anything happened."""


class Note(NewNote):
    id: str
    updated_at: datetime


class NoteQuery(Page):
    q: Id | None = None
    """An id, or words that the title or text must hold."""


class Notes(Wire):
    total: int
    notes: list[Note]
