"""Destroying letters that still wait with forgotten words in them."""

import asyncio

from asyncpg import Record

from annie.core.database import Pool, transaction
from annie.core.fingerprints import shows
from annie.core.ids import own_number
from annie.core.wire.forgetting import Purge
from annie.telegram.inbox import CLOSING

_WORDS = ("text", "note", "remark", "quoted", "author", "document_name", "reply", "to_speak")
_DROPPED = "I dropped a message or my reply to it, because it held words that I was told to forget."


async def purge_letters(pool: Pool, entries: list[tuple[str, Purge]]) -> None:
    segments = {segment for _, purge in entries for segment in purge.segments}
    prints = {one for _, purge in entries for one in purge.prints}

    def is_copy(row: Record) -> bool:
        texts = filter(None, (row[name] for name in _WORDS))
        return not segments.isdisjoint(row["cited"]) or any(shows(prints, one) for one in texts)

    waiting = await pool.fetch(
        f"SELECT seq, update_id, person, cited, {', '.join(_WORDS)} FROM inbox WHERE NOT done"
    )
    for row in await asyncio.to_thread(lambda: list(filter(is_copy, waiting))):
        async with transaction(pool) as connection:
            if row["update_id"] > 0 and row["person"] is None:  # The owner is expecting a reply.
                await connection.execute(
                    "INSERT INTO inbox (bot, update_id, received_at, chat, draft_id, reply) "
                    "SELECT bot, $2, received_at, chat, draft_id, $3 FROM inbox "
                    "WHERE seq = $1 AND NOT done ON CONFLICT DO NOTHING",
                    *(row["seq"], own_number("dropped", row["seq"]), _DROPPED),
                )
            await connection.execute(f"UPDATE inbox SET {CLOSING} WHERE seq = $1", row["seq"])
