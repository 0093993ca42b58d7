"""Keeping out what was said in a pause or filtered, however late it arrives."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from annie.context.forgetting.tombstones import Tombstones
from annie.context.log.records import Listened
from annie.core.database import Connection, Pool
from annie.core.listening.keeping import (
    DRIFT,
    REQUEST_DRIFT,
    day_bounds,
    screened,
    was_paused,
    withholds,
)
from annie.core.listening.levels import levels_between
from annie.core.wire.heard import Heard, Turn
from annie.core.wire.listening import Spell


async def admit_spells(pool: Pool, spells: Sequence[Spell]) -> tuple[Listened | None, None]:
    rows = await pool.fetch("SELECT * FROM spells WHERE id = ANY($1)", [one.id for one in spells])
    known = {row["id"]: Spell(**row) for row in rows}
    changed = [spell for spell in spells if known.get(spell.id) != spell]
    return Listened(spells=changed) if changed else None, None


async def apply_listened(connection: Connection, listened: Listened) -> None:
    await connection.executemany(
        "INSERT INTO spells VALUES ($1, $2, $3, $4, $5) "
        "ON CONFLICT (id) DO UPDATE SET since = $4, until = $5",
        [(one.id, one.level, one.cause, one.since, one.until) for one in listened.spells],
    )


async def spells_around(pool: Pool, times: Sequence[datetime]) -> list[Spell]:
    rows = await pool.fetch(
        "SELECT * FROM spells WHERE coalesce(until, 'infinity') >= $1 AND since <= $2",
        *(min(times) - REQUEST_DRIFT, max(times) + REQUEST_DRIFT),
    )
    return [Spell(**row) for row in rows]


def is_near_a_child(spells: Sequence[Spell], said_at: datetime) -> bool:
    return "selective" in levels_between(spells, said_at - DRIFT, said_at + DRIFT)


async def allowed_turns(pool: Pool, heard: Heard) -> list[Turn]:
    """Voice has filtered live speech, but may not have known of a pause. Imports bypass voice."""
    if not heard.turns:
        return []
    times = [time for turn in heard.turns for time in (turn.said_at, turn.ended_at)]
    if not heard.finished:
        spells = await spells_around(pool, times)
        return [turn for turn in heard.turns if not was_paused(spells, turn)]
    drift = await Tombstones(pool).drift(heard) or timedelta()
    spells = await spells_around(pool, [*times, *(time + drift for time in times)])
    return screened(spells, heard.turns, drift) if spells else heard.turns


async def withholds_some_of(pool: Pool, day: date, zone: ZoneInfo) -> bool:
    bounds = day_bounds(day, zone)
    return withholds(await spells_around(pool, bounds), *bounds)
