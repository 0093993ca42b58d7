"""Sound that waits on disk while Annie is away."""

import sqlite3
from dataclasses import astuple, dataclass
from pathlib import Path

from annie.core.errors import AnnieError

# Sent sound is overwritten. The exclusive lock also keeps a second `annie listen` out.
_SCHEMA = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA auto_vacuum = FULL;
    PRAGMA secure_delete = ON;
    PRAGMA journal_mode = TRUNCATE;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS takes (
        seq INTEGER PRIMARY KEY, key TEXT, ended_at REAL, is_last INTEGER, pcm BLOB
    );
    COMMIT;
"""


@dataclass(frozen=True)
class Take:
    key: str
    """Stays the same however often it is sent."""
    ended_at: float
    is_last: bool
    pcm: bytes


class Backlog:
    """Blocking. Past `most_bytes`, the oldest sound goes."""

    def __init__(self, file: Path, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self.has_overflowed = False
        try:
            file.parent.mkdir(mode=0o700, exist_ok=True)
            file.touch(mode=0o600)
            self._database = sqlite3.connect(file, timeout=0, check_same_thread=False)
            self._database.executescript(_SCHEMA)
            total = self._database.execute("SELECT count(*), total(length(pcm)) FROM takes")
            self.count, self.bytes = map(int, total.fetchone())
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise AnnieError(
                    "`annie listen` is already running under this name. Give another --name."
                ) from None
            raise AnnieError(f"{file} cannot be used ({error}). Move it away.") from None

    def close(self) -> None:
        self._database.close()

    def add(self, takes: list[Take]) -> None:
        with self._database:
            insert = "INSERT INTO takes VALUES (NULL, ?, ?, ?, ?)"
            self._database.executemany(insert, map(astuple, takes))
        self.count += len(takes)
        self.bytes += sum(len(take.pcm) for take in takes)
        while self.bytes > self._most_bytes:
            self.has_overflowed = True
            self.remove_oldest()

    def oldest(self) -> Take:
        query = "SELECT key, ended_at, is_last, pcm FROM takes ORDER BY seq LIMIT 1"
        key, ended_at, is_last, pcm = self._database.execute(query).fetchone()
        return Take(key, ended_at, bool(is_last), pcm)

    def remove_oldest(self) -> None:
        size = len(self.oldest().pcm)
        with self._database:
            self._database.execute("DELETE FROM takes WHERE seq = (SELECT min(seq) FROM takes)")
        self.count -= 1
        self.bytes -= size
