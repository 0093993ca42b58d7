"""Keeping audit events, and listing them."""

from zoneinfo import ZoneInfo

from annie.core.database import Pool
from annie.core.streams import entry_order
from annie.core.wire.events import Event, EventQuery, Events


class EventStore:
    def __init__(self, pool: Pool, zone: ZoneInfo) -> None:
        self._pool = pool
        self._zone = zone

    async def keep(self, entries: list[tuple[str, Event]]) -> None:
        await self._pool.executemany(
            "INSERT INTO events VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
            [
                (
                    *entry_order(entry_id),
                    event.at,
                    event.creature,
                    event.task_id,
                    event.model_dump(mode="json") | {"id": entry_id},
                )
                for entry_id, event in entries
            ],
        )

    async def find(self, query: EventQuery) -> Events:
        values: list[object] = [*query.bounds(self._zone), *entry_order(query.after or "0-0")]
        conditions = "at >= $1 AND at < $2 AND (milliseconds, serial) > ($3, $4)"
        for column, wanted in (("creature", query.creature), ("task_id", query.task_id)):
            if wanted is not None:
                values.append(wanted)
                conditions += f" AND {column} = ${len(values)}"
        order = "ASC" if query.after else "DESC"
        rows = await self._pool.fetch(
            f"SELECT event, at FROM events WHERE {conditions} "
            f"ORDER BY milliseconds {order}, serial {order} "
            f"LIMIT {query.limit:d} OFFSET {query.offset:d}",
            *values,
        )
        return Events(
            events=[
                Event(**row["event"] | {"at": row["at"].astimezone(self._zone)}) for row in rows
            ]
        )
