"""The record of when she reached out, which outlives the messages and holds none of their words."""

from datetime import UTC, date, datetime, timedelta

from asyncpg import Record

from annie.core.database import Connection, Pool
from annie.kernel.outbox.limits import DAY, Reachings

OWNERS_TURNS = (
    "turns WHERE role = 'user' AND session LIKE 'owner:%' AND NOT EXISTS "
    "(SELECT FROM tasks WHERE tasks.task_id = turns.task_id AND channel = 'mcp')"
)
"""What the owner wrote or said to her. They are told apart by `seq`, which no clock can upset."""
_KEPT = 1500
_LOOKED_BACK = timedelta(days=8)


async def reachings_at(database: Pool | Connection, now: datetime, today: date) -> Reachings:
    [(times, on_this_date, unanswered)] = await database.fetch(
        f"""
        SELECT array(SELECT one FROM reachings, unnest(ARRAY[at, also_at]) AS one
                     WHERE one BETWEEN $1 AND $2),
               (SELECT count(*) FROM reachings WHERE day = $3),
               (SELECT count(*) FROM reachings WHERE after_turn >=
                   coalesce((SELECT seq FROM {OWNERS_TURNS} ORDER BY seq DESC LIMIT 1), 0))
        """,
        *(now - _LOOKED_BACK, now.astimezone(UTC) + DAY, today),
    )
    return Reachings(times, on_this_date, unanswered)


async def follow_clock(pool: Pool, now: datetime) -> None:
    """A clock that is set back by hours is waited for. One set back by years cannot be, so
    what was sent in its future counts as sent just now."""
    await pool.execute(
        "UPDATE reachings SET also_at = $1 WHERE by_the_clock AND coalesce(also_at, at) > $2",
        *(now, now + DAY),
    )


async def was_said(pool: Pool, message: Record) -> bool:
    """She has written of this before, or a nudge has."""
    return bool(
        await pool.fetchval(
            "SELECT EXISTS (SELECT FROM reachings WHERE key = $1) OR EXISTS (SELECT FROM outbox "
            "WHERE kind = 'heartbeat' AND state <> 'dropped' AND manner->'items' ?| $2)",
            *(_tag(message, "opening"), message["manner"]["items"]),
        )
    )


async def note_sent(connection: Connection, message: Record, now: datetime) -> None:
    """In the transaction that releases it. `now` is in the owner's zone."""
    seq = await connection.fetchval(
        "INSERT INTO reachings (key, at, day, by_the_clock, after_turn) "
        "SELECT $1, $2, $3, $4, coalesce(max(seq), 0) FROM turns RETURNING seq",
        *(_tag(message, "opening"), now, now.date(), not message["shift"]),
    )
    await connection.execute("DELETE FROM reachings WHERE seq <= $1", seq - _KEPT)
    await note_outcome(connection, message, None)


async def note_outcome(database: Pool | Connection, message: Record, held_by: str | None) -> None:
    """On the cycle that drafted it."""
    await database.execute(
        "UPDATE cycles SET decision = $2, rule = $3, reason = $4, message = $5 WHERE id = $1",
        *(_tag(message, "cycle"), "held" if held_by else "reached_out", held_by),
        *(_tag(message, "reason"), message["id"]),
    )


def _tag(message: Record, name: str) -> str:
    return str(message["manner"]["tags"].get(name, message["id"]))
