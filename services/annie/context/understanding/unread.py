"""The work that the worker owes."""

from collections import defaultdict
from datetime import datetime
from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.context.promises.table import PromiseTable
from annie.context.rows import in_zone
from annie.context.understanding.progress import marks
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.wire.promises import Promise
from annie.core.wire.segments import Segment
from annie.core.wire.understanding import Passage, Unread

_CONVERSATIONS_AT_ONCE = 100
_SEGMENTS_AT_ONCE = 200
_CHARACTERS_AT_ONCE = 100_000
_EARLIER_TURNS = 12
# A revised turn has later ones, which may have shown it to be private.
_LATER_TURNS = 6


async def find_work(pool: Pool, settings: Settings, now: datetime) -> Unread:
    # Read first: whatever is revised from here on is past `through`, and will be read again.
    watermark, spoken = await marks(pool)
    untitled = await pool.fetch(
        "SELECT id FROM conversations "
        "WHERE titled_seq < changed_seq AND changed_seq <= $1 AND (closed OR ended_at <= $2) "
        "ORDER BY ended_at LIMIT $3",
        *(spoken, now - settings.gap, _CONVERSATIONS_AT_ONCE + 1),
    )
    waiting = await pool.fetch(
        """
        SELECT *, sum(length(text)) OVER (ORDER BY said_at, row) - length(text) AS before
        FROM (SELECT s.* FROM unread u JOIN segments s ON s.id = u.segment WHERE seq <= $1
              ORDER BY u.said_at, row LIMIT $2) AS oldest
        ORDER BY said_at, row
        """,
        *(spoken, _SEGMENTS_AT_ONCE + 1),
    )
    fresh = [row for row in waiting[:_SEGMENTS_AT_ONCE] if row["before"] < _CHARACTERS_AT_ONCE]
    return Unread(
        watermark=watermark,
        through=spoken,
        untitled=[row["id"] for row in untitled[:_CONVERSATIONS_AT_ONCE]],
        passages=await _passages(pool, fresh, settings.zone),
        promises=await _promises(pool, fresh, settings.zone),
        more=len(untitled) > _CONVERSATIONS_AT_ONCE or len(waiting) > len(fresh),
    )


async def _promises(pool: Pool, fresh: list[Record], zone: ZoneInfo) -> list[Promise]:
    if not fresh:
        return []
    return await PromiseTable(pool, zone).spoken_of(
        fresh[0]["said_at"], fresh[-1]["said_at"], without=[row["id"] for row in fresh]
    )


async def _passages(pool: Pool, fresh: list[Record], zone: ZoneInfo) -> list[Passage]:
    by_conversation: dict[str, list[Record]] = defaultdict(list)
    for row in fresh:
        by_conversation[row["conversation"]].append(row)
    earlier = await pool.fetch(
        """
        SELECT earlier.* FROM segments this, LATERAL (
            (SELECT * FROM segments WHERE conversation = this.conversation
                AND (said_at, row) < (this.said_at, this.row)
             ORDER BY said_at DESC, row DESC LIMIT $2)
            UNION ALL
            SELECT * FROM (SELECT * FROM segments WHERE conversation = this.conversation
                               AND (said_at, row) > (this.said_at, this.row)
                           ORDER BY said_at, row LIMIT $3) AS later
            WHERE NOT EXISTS (SELECT FROM unread WHERE segment = later.id)
        ) AS earlier WHERE this.id = ANY($1) AND earlier.id <> ALL($1)
        """,
        [row["id"] for row in fresh],
        _EARLIER_TURNS,
        _LATER_TURNS,
    )
    scenery: dict[str, dict[str, Record]] = defaultdict(dict)
    for row in earlier:
        scenery[row["conversation"]][row["id"]] = row
    return [
        Passage(
            turns=[
                Segment(**in_zone(row, zone))
                for row in sorted(
                    [*scenery[conversation].values(), *rows],
                    key=lambda row: (row["said_at"], row["row"]),
                )
            ],
            fresh=[row["id"] for row in rows],
        )
        for conversation, rows in by_conversation.items()
    ]
