"""Every turn of every chat, as it was said. None of it is evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from annie.core.database import Connection, Pool
from annie.core.wire.conversation import ChatTurn, ChatTurns, TurnQuery
from annie.core.wire.fields import Origin
from annie.kernel.approvals.exposure import Exposure


@dataclass(frozen=True)
class NewTurn:
    session: str
    role: Literal["user", "assistant"]
    text: str
    at: datetime
    exposure: Exposure
    task_id: str | None = None
    cited: Sequence[str] = ()
    shown: bool = True


def session_key(origin: Origin, session: str | None) -> str:
    """Each origin has its own conversations: the family's must never show the owner's."""
    return f"{origin}:{session or ''}"


async def add_turn(database: Pool | Connection, turn: NewTurn) -> None:
    await database.execute(
        "INSERT INTO turns (session, role, text, at, task_id, cited, private, untrusted, shown) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING",
        *(turn.session, turn.role, turn.text, turn.at, turn.task_id, turn.cited),
        *(turn.exposure.private, turn.exposure.untrusted, turn.shown),
    )


async def list_turns(pool: Pool, query: TurnQuery, zone: ZoneInfo) -> ChatTurns:
    rows = await pool.fetch(
        "SELECT * FROM turns WHERE session = $1 AND strpos(lower(text), lower($2)) > 0 "
        "ORDER BY seq DESC LIMIT $3 OFFSET $4",
        *(session_key(query.origin, query.session), query.q or "", query.limit, query.offset),
    )
    return ChatTurns(
        turns=[ChatTurn(**dict(row) | {"at": row["at"].astimezone(zone)}) for row in rows]
    )
