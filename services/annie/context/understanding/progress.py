"""The watermark, and the work that lies beyond it."""

from datetime import datetime

from annie.context.log.records import Understood
from annie.core.database import Connection, Pool
from annie.core.errors import Refused
from annie.core.wire.understanding import Understanding, Unread

_CONVERSATIONS_AT_ONCE = 100


async def unread(pool: Pool, silent_since: datetime) -> Unread:
    watermark, spoken = await _marks(pool)
    rows = await pool.fetch(
        "SELECT id FROM conversations "
        "WHERE titled_seq < changed_seq AND changed_seq <= $1 AND (closed OR ended_at <= $2) "
        "ORDER BY ended_at LIMIT $3",
        spoken,
        silent_since,
        _CONVERSATIONS_AT_ONCE + 1,
    )
    return Unread(
        watermark=watermark,
        through=spoken,
        untitled=[row["id"] for row in rows[:_CONVERSATIONS_AT_ONCE]],
        more=len(rows) > _CONVERSATIONS_AT_ONCE,
    )


async def admit_understanding(pool: Pool, result: Understanding) -> tuple[Understood | None, None]:
    watermark, spoken = await _marks(pool)
    if result.through > spoken:
        raise Refused(409, f"through: the log's speech ends at record {spoken}.")
    is_news = result.titles or (result.complete and result.through > watermark)
    return Understood(**dict(result)) if is_news else None, None


async def apply_understood(connection: Connection, understood: Understood) -> None:
    await connection.executemany(
        "UPDATE conversations SET title = $2, titled_seq = $3 WHERE id = $1 AND titled_seq < $3",
        [(title.conversation, title.title, understood.through) for title in understood.titles],
    )
    if understood.complete:
        await connection.execute(
            "UPDATE progress SET watermark = greatest(watermark, $1)", understood.through
        )


async def _marks(pool: Pool) -> tuple[int, int]:
    row = await pool.fetchrow("SELECT watermark, spoken FROM progress")
    assert row
    return row["watermark"], row["spoken"]
