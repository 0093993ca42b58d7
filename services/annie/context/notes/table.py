from datetime import datetime
from zoneinfo import ZoneInfo

from annie.context.log.records import Noted
from annie.context.rows import in_zone
from annie.core.database import Connection, Pool
from annie.core.errors import Refused
from annie.core.wire.notes import Note, NoteQuery, Notes
from annie.core.words import folded_words


async def apply_noted(connection: Connection, noted: Noted, at: datetime) -> None:
    await connection.execute("DELETE FROM notes WHERE id = $1", noted.id)
    if note := noted.note:
        await connection.execute(
            "INSERT INTO notes VALUES ($1, $2, $3, $4, $5, $6)",
            noted.id,
            note.title,
            note.text,
            note.origin,
            at,
            note.is_her_thinking,
        )


async def get_note(pool: Pool, note_id: str, zone: ZoneInfo) -> Note:
    row = await pool.fetchrow("SELECT * FROM notes WHERE id = $1", note_id)
    if row is None:
        raise Refused(404, "There is no note with that id.")
    return Note(**in_zone(row, zone))


async def find_notes(pool: Pool, query: NoteQuery, zone: ZoneInfo) -> Notes:
    # lower() folds only ASCII in a database with the C locale, so the match is made here.
    rows = await pool.fetch("SELECT * FROM notes ORDER BY updated_at DESC, id")
    wanted = set(folded_words(query.q or ""))
    matching = [
        row
        for row in rows
        if row["id"] == query.q or wanted <= set(folded_words(f"{row['title']} {row['text']}"))
    ]
    page = query.cut_from(matching)
    return Notes(total=len(matching), notes=[Note(**in_zone(row, zone)) for row in page])
