"""The reasons to write that she has in hand."""

from collections.abc import Sequence
from datetime import datetime

from annie.core.database import Connection
from annie.core.wire.temper import Opening, Reason
from annie.kernel.temper.desire import BUMPS

_MOST_KEPT = 200
_MOST_OF_A_REASON = 6


async def keep(connection: Connection, openings: Sequence[Opening]) -> None:
    if not openings:
        return
    await connection.executemany(
        "INSERT INTO openings VALUES ($1, $2, $3, $4) ON CONFLICT (key) "
        "DO UPDATE SET opening = $2, opens_at = $3, closes_at = $4",
        [(one.key, one.model_dump(mode="json"), one.opens_at, one.closes_at) for one in openings],
    )
    await connection.execute(
        "DELETE FROM openings WHERE key IN "
        "(SELECT key FROM openings ORDER BY closes_at DESC OFFSET $1)",
        _MOST_KEPT,
    )


async def newly_open(connection: Connection, now: datetime) -> list[Reason]:
    """Each bumps her desire once, when its time comes."""
    rows = await connection.fetch(
        "UPDATE openings SET has_bumped = true WHERE NOT has_bumped "
        "AND opens_at <= $1 AND $1 < closes_at RETURNING opening->>'reason'",
        now,
    )
    return [row[0] for row in rows]


async def unsaid(connection: Connection, now: datetime) -> list[Opening]:
    """Those that concern the owner most come first, and then the freshest."""
    rows = await connection.fetch(
        "SELECT opening FROM openings WHERE opens_at <= $1 AND $1 < closes_at "
        "AND key NOT IN (SELECT key FROM reachings) ORDER BY opens_at DESC, key",
        now,
    )
    found = sorted((Opening(**row[0]) for row in rows), key=lambda one: not one.echo)
    by_reason = ([one for one in found if one.reason == reason] for reason in BUMPS)
    return [one for some in by_reason for one in some[:_MOST_OF_A_REASON]]
