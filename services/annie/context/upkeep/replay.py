"""The log played again into temporary tables, to hold the real ones against.

They have the real tables' names, so the projection fills them unchanged. Postgres keeps them out of
its journal and of backups, and drops them with their connection.
"""

import math
import shutil
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from pathlib import Path

from annie.context.log import projection
from annie.context.log.ledger import Ledger
from annie.core.background import to_the_end
from annie.core.database import Connection, Pool
from annie.core.errors import AnnieError
from annie.core.outages import OUTAGES

_ALSO_WRITTEN = ("progress", "graph_changes", "guess_grounds")
_FIRST_ANALYSIS = 100
_ROOM = 1.5
"""Times the tables' size: the replay, and the sorting that a comparison does."""


class Replay:
    def __init__(self, connection: Connection, ledger: Ledger) -> None:
        self.connection = connection
        self._ledger = ledger
        self._seq = 0
        self._analysis_due = _FIRST_ANALYSIS

    async def reach(self, seq: int) -> None:
        async with aclosing(self._ledger.read(self._seq + 1, seq)) as batches:
            async for records in batches:
                async with self.connection.transaction():
                    for record in records:
                        await projection.apply(self.connection, record)
                self._seq = records[-1].seq
                if self._seq >= self._analysis_due:
                    await self.analyse()

    async def analyse(self) -> None:
        """Postgres never does it for these, and would go on planning for empty tables."""
        await self.connection.execute(f"ANALYZE {', '.join(projection.TABLES)}, graph_changes")
        self._analysis_due = max(2 * self._seq, _FIRST_ANALYSIS)


async def require_room(pool: Pool, home: Path) -> None:
    """A full disk would stop her hearing. Only that of her own Postgres can be seen from here."""
    if not (home / "postgres").is_dir():
        return
    sizes = "SELECT sum(pg_total_relation_size(name::regclass)) FROM unnest($1::text[]) AS name"
    needed = _ROOM * float(await pool.fetchval(sizes, list(projection.TABLES)))
    if shutil.disk_usage(home / "postgres").free < needed:
        raise AnnieError(
            f"Comparing it with my log takes {math.ceil(needed / 1e6):,} MB of free disk. "
            "Make room, or run `annie rebuild`, which needs none."
        )


@asynccontextmanager
async def open_replay(pool: Pool, ledger: Ledger) -> AsyncIterator[Replay]:
    async with pool.acquire() as connection:
        try:
            # With nothing else on the path, no statement of the projection reaches a real table.
            await connection.execute("SET search_path = pg_temp; SET enable_seqscan = off")
            for table in (*projection.TABLES, *_ALSO_WRITTEN):
                await connection.execute(
                    f"CREATE TEMP TABLE {table} (LIKE context.{table} INCLUDING ALL)"
                )
            await connection.execute("INSERT INTO progress VALUES (0, '', 0, 0, 0, 0)")
            yield Replay(connection, ledger)
        finally:
            await to_the_end(_discard(connection))


async def _discard(connection: Connection) -> None:
    """The words are gone when it returns. The pool opens another connection in its place."""
    with suppress(*OUTAGES):
        try:
            await connection.execute("ROLLBACK")
            await connection.execute("DISCARD TEMP")
        finally:
            connection.terminate()
