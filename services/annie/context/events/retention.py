"""Audit events stay in Postgres for 30 days, then in a compressed file a day until they are 365."""

import asyncio
import gzip
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.files import replace_file

_LIVE = timedelta(days=30)
_ARCHIVED = timedelta(days=365)
_OF_A_DAY = "FROM events WHERE at >= $1 AND at < $2"


class Retention:
    def __init__(self, home: Path, pool: Pool, clock: Clock) -> None:
        self._folder = home / "audit"
        self._pool = pool
        self._clock = clock
        self._turn = asyncio.Lock()

    async def apply(self) -> int:
        """Returns how many events it archived."""
        async with self._turn:
            return await self._apply()

    async def _apply(self) -> int:
        now, archived = self._clock.now(), 0
        cutoff = datetime.combine((now - _LIVE).date(), time(), UTC)
        while oldest := await self._pool.fetchval(
            "SELECT min(at) FROM events WHERE at < $1", cutoff
        ):
            start = datetime.combine(oldest.date(), time(), UTC)
            day = start, start + timedelta(days=1)
            rows = await self._pool.fetch(
                f"SELECT event::text {_OF_A_DAY} ORDER BY milliseconds, serial", *day
            )
            await asyncio.to_thread(self._archive, start.date(), [row[0] for row in rows])
            await self._pool.execute(f"DELETE {_OF_A_DAY}", *day)
            archived += len(rows)
        for file in self._folder.glob("*.jsonl.gz"):
            if file.name < (now - _ARCHIVED).date().isoformat():
                file.unlink()
        return archived

    def _archive(self, day: date, events: list[str]) -> None:
        """Safe to repeat: what the day's file already has is kept, once."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        file = self._folder / f"{day}.jsonl.gz"
        before = gzip.decompress(file.read_bytes()).decode().splitlines() if file.exists() else []
        lines = "".join(f"{line}\n" for line in dict.fromkeys([*before, *events]))
        replace_file(file, gzip.compress(lines.encode()))
