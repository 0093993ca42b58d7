"""Voice's copy of the spells, so that the level holds across a restart and without the kernel."""

import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from math import inf

from annie.core.ids import derived_id
from annie.core.listening.levels import MARKS
from annie.core.wire.listening import Cause, Level, Spell
from annie.voice.spool.store import Database


def spells_between(database: Database, since: datetime, until: datetime) -> list[Spell]:
    rows = database.execute(
        "SELECT * FROM spells WHERE until >= ? AND since <= ?",
        (since.timestamp(), until.timestamp()),
    )
    return [_spell(row) for row in rows]


def save_spells(database: Database, spells: Iterable[Spell], *, told: bool) -> None:
    database.executemany(
        "REPLACE INTO spells VALUES (?, ?, ?, ?, ?, ?)",
        [(one.id, one.level, one.cause, one.since.timestamp(), _end(one), told) for one in spells],
    )


def cover(
    database: Database, level: Level, cause: Cause, since: datetime, until: datetime
) -> list[Spell]:
    """Begin a spell, or widen the one that it touches. Returns it, unless nothing changed."""
    touched = [one for one in spells_between(database, since, until) if one.cause == cause]
    before = touched[-1] if touched else None
    if before and before.until:
        # Each change is a line in the log, so a long spell is not renewed at every word.
        slack = timedelta() if cause in MARKS else timedelta(minutes=1)
        if before.since <= since and until <= before.until + slack:
            return []
        since, until = min(before.since, since), max(before.until, until)
    name = before.id if before else derived_id(cause, since)
    spell = Spell(id=name, level=level, cause=cause, since=since, until=until)
    save_spells(database, [spell], told=cause in MARKS)
    return [spell]


def untold_spells(database: Database) -> list[Spell]:
    return [
        _spell(row) for row in database.execute("SELECT * FROM spells WHERE NOT told LIMIT 999")
    ]


def mark_told(database: Database, spells: Iterable[Spell]) -> None:
    database.executemany(
        "UPDATE spells SET told = 1 WHERE id = ? AND abs(since - ?) < 0.001 AND until <= ? + 0.001",
        [(one.id, one.since.timestamp(), _end(one)) for one in spells],
    )


def _end(spell: Spell) -> float:
    return spell.until.timestamp() if spell.until else inf


def _spell(row: sqlite3.Row) -> Spell:
    return Spell(
        **{name: row[name] for name in ("id", "level", "cause")},
        since=datetime.fromtimestamp(row["since"], UTC),
        until=None if row["until"] == inf else datetime.fromtimestamp(row["until"], UTC),
    )
