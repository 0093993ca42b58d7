"""The signals table."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from datetime import UTC, datetime, tzinfo

from asyncpg import Record

from annie.core.database import Connection, Pool
from annie.core.wire.trust import Domain, Signal, SignalQuery, Signals
from annie.kernel.trust.kinds import KINDS

# "Leave me alone" is an answer, but no good one: what the owner said replaces that they spoke.
_RECORD = """
    WITH outdone AS (DELETE FROM signals WHERE message_id = $6 AND id <> $1
                     AND kind IN ('message_answered', 'message_ignored')
                     AND $2 <> 'message_welcomed' AND $2 <> 'recall_welcomed')
    INSERT INTO signals VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING
"""


@dataclass(frozen=True)
class Outcome:
    id: str
    """From what happened, so that it counts once however often it is found."""
    kind: str
    domain: Domain
    at: datetime
    task_id: str | None = None
    message_id: str | None = None
    reaction_id: str | None = None
    edited: float | None = None


async def record(database: Pool | Connection, outcomes: Iterable[Outcome]) -> None:
    new = {outcome.id: outcome for outcome in outcomes}
    for row in await database.fetch("SELECT id FROM signals WHERE id = ANY($1)", list(new)):
        del new[row["id"]]
    await database.executemany(_RECORD, [astuple(outcome) for outcome in new.values()])


async def signals_to_date(pool: Pool, since: datetime) -> list[Signal]:
    return await signals_between(pool, since, datetime(9999, 1, 1, tzinfo=UTC))


async def signals_between(pool: Pool, since: datetime, until: datetime) -> list[Signal]:
    """Oldest first, in the zone of `since`."""
    rows = await pool.fetch(
        "SELECT * FROM signals WHERE at >= $1 AND at < $2 ORDER BY at, id", since, until
    )
    return [_signal(row, since.tzinfo) for row in rows]


async def listed(pool: Pool, query: SignalQuery, zone: tzinfo) -> Signals:
    kinds = [
        name
        for name, kind in KINDS.items()
        if query.dimension in (None, kind.dimension) and query.is_good in (None, kind.worth > 0)
    ]
    meant, values = "FROM signals WHERE kind = ANY($1) AND at >= $2 AND at < $3", query.bounds(zone)
    rows = await pool.fetch(
        f"SELECT * {meant} ORDER BY at DESC, id LIMIT $4 OFFSET $5",
        *(kinds, *values, query.limit, query.offset),
    )
    total = await pool.fetchval(f"SELECT count(*) {meant}", kinds, *values)
    return Signals(total=total, signals=[_signal(row, zone) for row in rows])


def _signal(row: Record, zone: tzinfo | None) -> Signal:
    kind = KINDS[row["kind"]]
    return Signal(
        **dict(row) | {"at": row["at"].astimezone(zone)},
        label=kind.label,
        is_good=kind.worth > 0,
        weight=abs(kind.worth),
        dimension=kind.dimension,
    )
