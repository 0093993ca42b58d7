"""The four note tools."""

import json
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field

from annie.core.clients import ContextClient
from annie.core.ids import derived_id
from annie.core.wire.fields import Id, Name, Text
from annie.core.wire.notes import NewNote, Note, NoteQuery
from annie.kernel.approvals.exposure import Exposure, links_in
from annie.kernel.thoughts.borrowing import HER_THINKING, thinking_in
from annie.kernel.tools.result import Status, ToolResult, done, permanent
from annie.kernel.tools.tool import Tier, Tool, Use

CAUTION = "caution"
"""The key under which a note is marked as no evidence."""

_READ_AT_ONCE = 20
_NOTES = r"\b(?:notes?|lists?)\b"
_ASKS_FOR_ONE = (
    r"(?:^|[,.;:!?] ?|\b(?:and|then|also|please|you|annie) )(?:save|note)\b"
    r"|\b(?:write|jot|note) (?:\w+ ){0,3}down\b"
    r"|\b(?:save|make|take|add|write|create|keep|leave|put|store)\b[^.;!?]{0,60}\bnotes?\b"
)

Title = Annotated[Id, Field(validation_alias=AliasChoices("title", "id"))]


class Written(BaseModel):
    title: Title
    text: Text


class Titled(BaseModel):
    title: Title


class Sought(BaseModel):
    query: Name = ""


def note_tools(context: ContextClient) -> list[Tool[Any]]:
    notes = _Notes(context)
    return [
        Tool(
            "save_note",
            "Save a new note.",
            Written,
            notes.save,
            Tier.LOG,
            cues=rf"{_ASKS_FOR_ONE}|\b(?:save|(?:in|as) a (?:\w+ )?note)\b",
            origins=("owner", "overheard"),
            idempotent=True,
            has_effects=True,
            invitation=_ASKS_FOR_ONE,
        ),
        Tool(
            "read_notes",
            "Read the notes that hold the query's words, or all.",
            Sought,
            notes.read,
            Tier.SILENT,
            cues=rf"(?<!\ba ){_NOTES}",
            error_types=("empty",),
        ),
        Tool(
            "update_note",
            "Replace the text of the note with this title.",
            Written,
            notes.update,
            Tier.TELL,
            cues=rf"\b(?:update|change|edit|add|replace|correct)\b.{{0,80}}{_NOTES}",
            has_effects=True,
            error_types=("not_found",),
        ),
        Tool(
            "delete_note",
            "Delete the note with this title.",
            Titled,
            notes.delete,
            Tier.TELL,
            cues=rf"\b(?:delete|remove|erase|clear|drop)\b.{{0,80}}{_NOTES}",
            has_effects=True,
            error_types=("not_found",),
        ),
    ]


class _Notes:
    def __init__(self, context: ContextClient) -> None:
        self._context = context

    async def save(self, written: Written, use: Use) -> ToolResult:
        note_id = derived_id(use.job.task_id, written.title, written.text)
        await self._context.save_note(note_id, _marked(written.title, written.text, use))
        return done(f"I saved the note “{written.title}”.")

    async def read(self, sought: Sought, _use: Use) -> ToolResult:
        found = await self._context.notes(NoteQuery(q=sought.query or None, limit=_READ_AT_ONCE))
        if not found.notes:
            return permanent("empty", "There are no such notes.")
        own = [note.text for note in found.notes if note.origin == "owner"]
        lines = [_line(note) for note in found.notes]
        return ToolResult(
            Status.SUCCESS if found.total == len(lines) else Status.PARTIAL,
            "\n".join(lines),
            exposure=Exposure(private=True, untrusted=len(own) < len(lines), links=links_in(own)),
        )

    async def update(self, written: Written, use: Use) -> ToolResult:
        note = await self._one(written.title)
        if isinstance(note, ToolResult):
            return note
        await self._context.save_note(note.id, _marked(note.title, written.text, use))
        return done(f"I changed the note “{note.title}”.")

    async def delete(self, titled: Titled, _use: Use) -> ToolResult:
        note = await self._one(titled.title)
        if isinstance(note, ToolResult):
            return note
        await self._context.delete_note(note.id)
        return done(f"I deleted the note “{note.title}”.")

    async def _one(self, title: str) -> Note | ToolResult:
        found = (await self._context.notes(NoteQuery(q=title))).notes
        match [note for note in found if title.casefold() in (note.id, note.title.casefold())]:
            case [note]:
                return note
            case []:
                return permanent("not_found", "No note has that title. read_notes lists them.")
            case _:
                return permanent("not_found", "Several notes have that title. Give the id instead.")


def _line(note: Note) -> str:
    caution = {CAUTION: HER_THINKING} if note.is_her_thinking else {}
    shown = {"id": note.id, "title": note.title, **caution, "text": note.text}
    return json.dumps(shown, ensure_ascii=False)


def _marked(title: str, text: str, use: Use) -> NewNote:
    """What a task has read follows its note, to whoever reads that."""
    return NewNote(
        title=title,
        text=text,
        origin="outside" if use.exposure.untrusted else "owner",
        is_her_thinking=bool(use.turn and thinking_in(text, use.turn)),
    )
