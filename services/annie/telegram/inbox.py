"""The durable inbox: an update is here before Telegram is told that it arrived."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any, Literal

from annie.core.background import Bell
from annie.core.database import Pool

Lane = Literal["owner", "others", "timely", "taps"]
"""Each is answered in order, and none waits for another."""

# Telegram forgets an update after a day, so no repeat can come later than this.
_REMEMBERED = timedelta(days=7)


@dataclass(frozen=True)
class Letter:
    """What came in, then its reply; or only the reply, for a message from the kernel's outbox."""

    update_id: int
    received_at: datetime
    chat: int
    person: str | None = None
    """The kernel's id of whoever has this chat. None is the owner."""
    text: str | None = None
    voice_file: str | None = None
    document_file: str | None = None
    document_name: str | None = None
    note: str | None = None
    """To be remembered as it is, and never obeyed."""
    saving: Literal["shared", "picture", "album"] | None = None
    """Its text or document goes to the knowledge inbox. One of an album gets no reply."""
    remark: str | None = None
    """What was said of the thing to be saved."""
    quoted: str | None = None
    """The message of hers that it replies to."""
    tapped: bool = False
    """Its text is a button's, which names what it means and so need not wait its turn."""
    forwarded: bool = False
    unaddressed: bool = False
    """Said in the group, but not to her."""
    author: str | None = None
    said_at: datetime | None = None
    reply: str | None = None
    entities: Sequence[dict[str, Any]] = ()
    buttons: Sequence[dict[str, str]] = ()
    cited: Sequence[str] = ()
    silent: bool = False
    timely: bool = False
    """A reminder, an alert or a request for approval, which must not wait behind a slow answer."""
    picture: bytes | None = None
    drawings: Sequence[str] = ()
    """The ids of a task's pictures. Each is fetched as it is sent, so none outlives a forget."""
    to_speak: str | None = None
    voice: bytes | None = None
    draft_id: int | None = None
    """The message that shows the reply so far, and becomes its first part."""
    parts_sent: int = 0
    in_flight: bool = False
    """A part has been sent, and Telegram has not said whether it arrived."""

    @property
    def lane(self) -> Lane:
        if self.person:
            return "others"
        return "timely" if self.timely else "taps" if self.tapped else "owner"

    @property
    def is_share(self) -> bool:
        return self.person is not None and self.update_id < 0


_COLUMNS = [field.name for field in fields(Letter)]
_KEYS = ("update_id", "received_at", "chat")
CLOSING = ", ".join(["done = true", *(f"{c} = DEFAULT" for c in _COLUMNS if c not in _KEYS)])
"""Leaves only what is needed to know a repeat."""


class Inbox:
    def __init__(self, pool: Pool, bot: int) -> None:
        self._pool = pool
        self.bot = bot
        self.bells: dict[Lane, Bell] = defaultdict(Bell)

    async def add(self, letter: Letter) -> bool:
        """False if this update was here already."""
        await self._pool.execute(
            "DELETE FROM inbox WHERE done AND received_at < $1", letter.received_at - _REMEMBERED
        )
        places = ", ".join(f"${number}" for number in range(2, len(_COLUMNS) + 2))
        added = await self._pool.fetchval(
            f"INSERT INTO inbox (bot, {', '.join(_COLUMNS)}) VALUES ($1, {places}) "
            "ON CONFLICT DO NOTHING RETURNING true",
            *(self.bot, *(getattr(letter, name) for name in _COLUMNS)),
        )
        self.bells[letter.lane].ring()
        return bool(added)

    async def oldest_open(self, lane: Lane) -> Letter | None:
        row = await self._pool.fetchrow(
            f"SELECT {', '.join(_COLUMNS)} FROM inbox "
            "WHERE bot = $1 AND NOT done AND (person IS NOT NULL) = $2 AND timely = $3 "
            "AND tapped = $4 ORDER BY seq LIMIT 1",
            *(self.bot, lane == "others", lane == "timely", lane == "taps"),
        )
        return Letter(**row) if row else None

    async def keep(self, letter: Letter, **changes: object) -> bool:
        """False if the letter is closed, as it is once its words have been forgotten."""
        settings = ", ".join(f"{name} = ${number}" for number, name in enumerate(changes, 3))
        return await self._update(letter, settings, *changes.values())

    async def close(self, letter: Letter) -> None:
        await self._update(letter, CLOSING)

    async def _update(self, letter: Letter, changes: str, *values: object) -> bool:
        return bool(
            await self._pool.fetchval(
                f"UPDATE inbox SET {changes} WHERE bot = $1 AND update_id = $2 AND NOT done "
                "RETURNING true",
                *(self.bot, letter.update_id, *values),
            )
        )
