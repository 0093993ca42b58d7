"""The durable inbox: an update is here before Telegram is told that it arrived."""

from dataclasses import dataclass, fields
from datetime import datetime, timedelta

from annie.core.database import Pool

# Telegram forgets an update after a day, so no repeat can come later than this.
_REMEMBERED = timedelta(days=7)


@dataclass(frozen=True)
class Letter:
    update_id: int
    received_at: datetime
    chat: int
    text: str | None = None
    voice_file: str | None = None
    forwarded: bool = False
    author: str | None = None
    said_at: datetime | None = None
    reply: str | None = None
    parts_sent: int = 0


class Inbox:
    def __init__(self, pool: Pool, bot: int) -> None:
        self._pool = pool
        self.bot = bot

    async def add(self, letter: Letter) -> bool:
        """False if this update was here already."""
        await self._pool.execute(
            "DELETE FROM inbox WHERE done AND received_at < $1", letter.received_at - _REMEMBERED
        )
        added = await self._pool.fetchval(
            "INSERT INTO inbox (bot, update_id, received_at, chat, "
            "text, voice_file, forwarded, author, said_at, reply) "
            "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING "
            "RETURNING true",
            *(self.bot, letter.update_id, letter.received_at, letter.chat),
            *(
                letter.text,
                letter.voice_file,
                letter.forwarded,
                letter.author,
                letter.said_at,
                letter.reply,
            ),
        )
        return bool(added)

    async def oldest_open(self) -> Letter | None:
        row = await self._pool.fetchrow(
            f"SELECT {', '.join(field.name for field in fields(Letter))} "
            "FROM inbox WHERE bot = $1 AND NOT done ORDER BY seq LIMIT 1",
            self.bot,
        )
        return Letter(**row) if row else None

    async def keep_text(self, letter: Letter, text: str) -> None:
        await self._update(letter, "text = $3", text)

    async def keep_reply(self, letter: Letter, reply: str) -> None:
        await self._update(letter, "reply = $3", reply)

    async def mark_sent(self, letter: Letter, parts: int) -> None:
        await self._update(letter, "parts_sent = $3", parts)

    async def close(self, letter: Letter) -> None:
        await self._update(
            letter, "done = true, text = NULL, voice_file = NULL, author = NULL, reply = NULL"
        )

    async def _update(self, letter: Letter, changes: str, *values: object) -> None:
        await self._pool.execute(
            f"UPDATE inbox SET {changes} WHERE bot = $1 AND update_id = $2",
            self.bot,
            letter.update_id,
            *values,
        )
