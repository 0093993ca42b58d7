"""Reading catalog entries from the segments table."""

from io import BytesIO

import numpy as np

from annie.context.search.catalog import ENTRY, ENTRY_COLUMNS, FIELDS, Entries
from annie.context.search.shelf import Names
from annie.core.database import Pool

# Postgres's binary COPY: a header, each field after its size, and a trailer.
_HEADER, _TRAILER = 19, 2
_COPIED = np.dtype(
    [("fields", ">i2")]
    + [
        part
        for name, (kind, _) in FIELDS.items()
        for part in ((f"size of {name}", ">i4"), (name, f">{kind}"))
    ]
)


async def every_entry(pool: Pool) -> tuple[Entries, Names]:
    entries = await _copied(pool, "true")
    names = await pool.fetch(
        f"SELECT {FIELDS['speaker'][1]}, speaker FROM (SELECT DISTINCT speaker FROM segments) AS _"
    )
    return entries, {name[0]: name[1] for name in names}


async def entries_between(pool: Pool, rows: range) -> Entries:
    return await _copied(pool, f"row >= {rows.start:d} AND row < {rows.stop:d}")


async def _copied(pool: Pool, condition: str) -> Entries:
    """Without a Python object for each row, so that a million take seconds."""
    copy = BytesIO()

    async def keep(data: bytes) -> None:
        copy.write(data)

    await pool.copy_from_query(
        f"SELECT {ENTRY_COLUMNS} FROM segments WHERE {condition}", output=keep, format="binary"
    )
    copied = np.frombuffer(copy.getbuffer()[_HEADER:-_TRAILER], _COPIED)
    return copied[list(FIELDS)].astype(ENTRY)


async def entries_after(
    pool: Pool, change: int, most: int
) -> tuple[Entries, Names, list[str], int]:
    """With their texts, in the order they changed; and the last change that they account for."""
    # The latest changes may be of rows that have since been forgotten.
    latest = await pool.fetchval("SELECT changes FROM progress")
    rows = await pool.fetch(
        f"SELECT {ENTRY_COLUMNS}, speaker, text FROM segments "
        "WHERE change > $1 ORDER BY change LIMIT $2",
        change,
        most,
    )
    entries = np.array([row[:-2] for row in rows], ENTRY)
    names = dict(zip(entries["speaker"].tolist(), (row[-2] for row in rows), strict=True))
    through = int(entries["change"][-1]) if rows else latest
    return entries, names, [row[-1] for row in rows], through
