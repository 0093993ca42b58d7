"""The spool's SQLite file.

It is local, so the pendant is answered while Postgres, Redis or context is down. It has
transactions, so audio is deleted in the very step that keeps its words.
"""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

from annie.core.errors import Unavailable
from annie.core.migrations import pending_migrations
from annie.core.wire.heard import Heard

Result = TypeVar("Result")
Database = sqlite3.Connection
Shelf = Literal["main", "brief"]
"""On disk, or in memory alone."""

_MIGRATIONS = Path(__file__).parents[1] / "migrations"
# Deleted audio and words are overwritten, and no journal outlives its transaction.
_PRAGMAS = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA secure_delete = ON;
    PRAGMA journal_mode = TRUNCATE;
    PRAGMA temp_store = MEMORY;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
"""


class Spool:
    def __init__(self, database: Database, thread: ThreadPoolExecutor) -> None:
        self._database = database
        self._thread = thread

    async def transact(self, work: Callable[[Database], Result]) -> Result:
        """Run `work` alone, whole or not at all. What it wrote is on disk when this returns."""

        def run() -> Result:
            with self._database:
                self._database.execute("BEGIN")
                return work(self._database)

        try:
            return await asyncio.wrap_future(self._thread.submit(run))
        except sqlite3.OperationalError as error:
            raise Unavailable(f"The spool cannot be written ({error}).") from error


@asynccontextmanager
async def open_spool(home: Path) -> AsyncIterator[Spool]:
    with ThreadPoolExecutor(1, "spool") as thread:
        database = await asyncio.wrap_future(thread.submit(_connect, home / "spool"))
        try:
            yield Spool(database, thread)
        finally:
            await asyncio.wrap_future(thread.submit(database.close))


def _connect(folder: Path) -> Database:
    folder.mkdir(mode=0o700, exist_ok=True)
    database = sqlite3.connect(folder / "voice.sqlite", isolation_level=None)
    database.row_factory = sqlite3.Row
    database.executescript(_PRAGMAS)
    (applied,) = database.execute("PRAGMA user_version").fetchone()
    for number, script in pending_migrations(_MIGRATIONS, applied):
        database.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
    # Twins in memory, for text that the listening level may forbid to reach the disk.
    database.execute("ATTACH ':memory:' AS brief")
    twins = database.execute("SELECT sql FROM sqlite_master WHERE name IN ('fragments', 'seen')")
    for (definition,) in twins.fetchall():
        database.execute(definition.replace("TABLE ", "TABLE brief.", 1))
    return database


def is_first_sight(
    database: Database, digest: str, now: float, remember_for: float, shelf: Shelf = "main"
) -> bool:
    database.execute(f"DELETE FROM {shelf}.seen WHERE expires_at <= ?", (now,))
    if any(was_seen(database, digest, now, other) for other in get_args(Shelf)):
        return False
    database.execute(f"INSERT INTO {shelf}.seen VALUES (?, ?)", (digest, now + remember_for))
    return True


def was_seen(database: Database, digest: str, now: float, shelf: Shelf = "main") -> bool:
    query = f"SELECT 1 FROM {shelf}.seen WHERE digest = ? AND expires_at > ?"
    return database.execute(query, (digest, now)).fetchone() is not None


def read_note(database: Database, name: str) -> Any:
    row = database.execute("SELECT json FROM notes WHERE name = ?", (name,)).fetchone()
    return json.loads(row["json"]) if row else None


def notes_under(database: Database, prefix: str) -> dict[str, Any]:
    """By the rest of their names."""
    rows = database.execute("SELECT * FROM notes WHERE name GLOB ? ORDER BY name", (f"{prefix}*",))
    return {row["name"].removeprefix(prefix): json.loads(row["json"]) for row in rows}


def write_note(database: Database, name: str, value: object) -> None:
    database.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(value)))


def send_later(database: Database, heard: Heard) -> None:
    database.execute("INSERT INTO outgoing (heard) VALUES (?)", (heard.model_dump_json(),))
