from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.context.log.ledger import Ledger
from annie.context.log.records import Noted
from annie.context.notes.table import find_notes, get_note
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.notes import NewNote, Note, NoteQuery, Notes

NoteId = Annotated[Id, Path()]


def note_routes(settings: Settings, pool: Pool, ledger: Ledger) -> APIRouter:
    router = create_router()

    @router.get("/v1/notes")
    async def list_notes(query: Annotated[NoteQuery, Query()]) -> Notes:
        """List notes, the latest changed first."""
        return await find_notes(pool, query, settings.zone)

    @router.put("/v1/notes/{note_id}")
    async def save_note(note_id: NoteId, note: NewNote) -> Note:
        """Make or replace a note."""
        await ledger.record(Noted(id=note_id, note=note))
        return await get_note(pool, note_id, settings.zone)

    @router.delete("/v1/notes/{note_id}")
    async def delete_note(note_id: NoteId) -> Note:
        """Take a note off the list, and return it. Its earlier versions stay in the log."""

        async def decide() -> tuple[Noted, Note]:
            return Noted(id=note_id, note=None), await get_note(pool, note_id, settings.zone)

        return await ledger.write(decide)

    return router
