"""Finding the rows in which the real tables differ from a replay, and replacing just those."""

from annie.context.log.projection import TABLES
from annie.core.database import Connection

# Forgetting empties records, so a replay counts, and opens and closes conversations, differently.
_UNCOMPARED = {
    "segments": ["row", "change"],
    "conversations": ["channel", "closed", "changed_seq", "titled_seq"],
    "list_findings": ["place"],
}
_COLUMNS = """
    SELECT array_agg(quote_ident(attname) ORDER BY attnum) FROM pg_attribute
    WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped AND attname <> ALL($2)
"""
# A row's number addresses its vector, so each keeps the one that it had: its place in the replay,
# plus the gaps that forgotten segments have left before it.
_PLACES = """
    CREATE TEMP TABLE places AS
    SELECT id, real.row AS was, replayed.row + coalesce(max(real.row - replayed.row) FILTER (
        WHERE real.row - replayed.row BETWEEN 0 AND (SELECT count(*) FROM tombstones)
    ) OVER (ORDER BY replayed.row), 0) AS row
    FROM segments replayed LEFT JOIN context.segments real USING (id);
    DELETE FROM wrong_segments WHERE key IN (SELECT id FROM places WHERE row <> was);
    INSERT INTO wrong_segments SELECT id FROM places WHERE row <> was;
    CREATE TEMP TABLE wrong_places AS SELECT id, row FROM places JOIN wrong_segments ON key = id;
    DROP TABLE places
"""
_COUNTERS = """
    INSERT INTO context.progress
    SELECT seq, checksum, spoken, watermark, least(
        greatest($1::bigint, rows, (SELECT max(row) + 1 FROM context.segments)),
        rows + (SELECT count(*) FROM tombstones)
    ), greatest($2::bigint, (SELECT max(change) FROM context.segments)), forgotten, erased
    FROM progress
"""
_SHOW_GRAPH_AGAIN = """
    INSERT INTO context.graph_progress SELECT gen_random_uuid(), 0
    WHERE NOT EXISTS (SELECT FROM context.graph_progress);
    INSERT INTO context.graph_changes (entity)
    SELECT entity FROM context.graph_changes UNION SELECT entity FROM context.names
    UNION SELECT key FROM wrong_names
    ON CONFLICT (entity) DO UPDATE SET change = excluded.change
"""


async def find(replay: Connection) -> dict[str, int]:
    """How many keys are wrong in each table. The real tables must be seen at the same record."""
    await replay.execute("SET LOCAL enable_seqscan = on; DROP TABLE IF EXISTS wrong_places")
    for table, key in TABLES.items():
        columns = await replay.fetchval(_COLUMNS, table, _UNCOMPARED.get(table, []))
        hashed = f"hash_record_extended(ROW({', '.join(columns)}), 0)::numeric"
        await replay.execute(
            f"""
            DROP TABLE IF EXISTS wrong_{table};
            CREATE TEMP TABLE wrong_{table} AS SELECT key FROM (
                SELECT {key} AS key, {hashed} AS hash FROM context.{table}
                UNION ALL SELECT {key}, -{hashed} FROM {table}
            ) AS _ GROUP BY key HAVING sum(hash) <> 0
            """
        )
    await replay.execute(_PLACES)
    counts = {t: await replay.fetchval(f"SELECT count(*) FROM wrong_{t}") for t in TABLES}
    return {table: count for table, count in counts.items() if count}


async def replace(replay: Connection) -> None:
    """What `find` found. In a transaction, with the replay at the log's end and no other writer."""
    [(rows, changes)] = await replay.fetch(
        "SELECT max(rows), greatest(max(changes), (SELECT max(change) FROM context.segments), 0) "
        "FROM context.progress"
    )
    for table, key in TABLES.items():
        wrong = f"{key} = ANY(ARRAY(TABLE wrong_{table}))"
        await replay.execute(f"DELETE FROM context.{table} WHERE {wrong}")
        if table != "segments":
            await replay.execute(f"INSERT INTO context.{table} SELECT * FROM {table} WHERE {wrong}")
    # One that took a lost row's number makes way, and is put back in the next round.
    await replay.execute(
        "DELETE FROM context.segments WHERE row = ANY(ARRAY(SELECT row FROM wrong_places))"
    )
    # As new changes, which the index then follows.
    columns = ", ".join(await replay.fetchval(_COLUMNS, "segments", _UNCOMPARED["segments"]))
    await replay.execute(
        f"INSERT INTO context.segments (row, change, {columns}) "
        f"SELECT place.row, $1 + row_number() OVER (ORDER BY place.row), {columns} "
        "FROM wrong_places place JOIN segments USING (id)",
        changes,
    )
    await replay.execute("DELETE FROM context.progress")
    await replay.execute(_COUNTERS, rows, changes)
    await replay.execute(_SHOW_GRAPH_AGAIN)


async def forgotten_meanwhile(replay: Connection) -> list[str]:
    """Segments that the forgetting of a span would have taken, had their rows been right."""
    rows = await replay.fetch(
        "SELECT id FROM segments JOIN wrong_segments ON key = id "
        "WHERE EXISTS (SELECT FROM forgotten_spans WHERE since <= said_at AND said_at < until)"
    )
    return [row["id"] for row in rows]
