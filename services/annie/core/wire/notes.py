from datetime import datetime

from annie.core.wire.fields import Id, Origin, Page, Text, Wire


class NewNote(Wire):
    title: Id
    text: Text
    origin: Origin = "owner"
    """`outside` if whoever wrote it had read text that the owner did not write."""


class Note(NewNote):
    id: str
    updated_at: datetime


class NoteQuery(Page):
    q: Id | None = None
    """An id, or words that the title or text must hold."""


class Notes(Wire):
    total: int
    notes: list[Note]
