"""The quick look at the tables: whether each still holds just what the log put there."""

from decimal import Decimal

from annie.context.log.projection import TABLES
from annie.core.database import Connection, Pool

_IS_COHERENT = """
    SELECT (SELECT count(*) FROM context.graph_progress) = 1 AND count(*) = 1 AND every(
        seq = $1 AND watermark <= spoken AND spoken <= seq AND erased <= forgotten
        AND forgotten = coalesce(greatest(forgotten, (SELECT max(seq) FROM context.tombstones)), 0)
        AND rows > (SELECT coalesce(max(row), -1) FROM context.segments)
        AND changes >= (SELECT coalesce(max(change), 0) FROM context.segments)
    ) FROM context.progress
"""


async def drift(database: Pool | Connection) -> dict[str, Decimal]:
    """By how much each table's sum is out. One statement a table, so that writing can go on."""
    by_table = {
        table: await database.fetchval(
            f"SELECT (SELECT coalesce(sum(hash_record_extended(t, 0)), 0) FROM context.{table} t)"
            " - coalesce((SELECT sum FROM context.checksums WHERE name = $1), 0)",
            table,
        )
        for table in TABLES
    }
    return {table: by for table, by in by_table.items() if by}


async def correct(database: Pool | Connection, by_table: dict[str, Decimal]) -> None:
    """For tables that have proved right. Adding leaves in what was written meanwhile."""
    await database.executemany(
        "INSERT INTO context.checksums VALUES ($1, $2) "
        "ON CONFLICT (name) DO UPDATE SET sum = checksums.sum + excluded.sum",
        by_table.items(),
    )


async def is_coherent(database: Pool | Connection, last_seq: int) -> bool:
    """Whether the counters fit the log and the tables. Nothing may be being written."""
    return bool(await database.fetchval(_IS_COHERENT, last_seq))
