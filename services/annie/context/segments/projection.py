"""How logged speech changes the tables."""

from collections.abc import Mapping
from datetime import datetime

from annie.context.log.records import KeptSegment, Spoken, Summarised
from annie.core.database import Connection
from annie.core.wire.fields import Scope

# COPY is binary, and JSON is written as text.
_COLUMNS = tuple(name for name in KeptSegment.model_fields if name != "prosody")


async def apply_spoken(connection: Connection, spoken: Spoken, seq: int, at: datetime) -> None:
    if spoken.segments:
        left = await _upsert_segments(connection, spoken.segments, seq, at)
        touched = {segment.conversation for segment in spoken.segments} | left
        await measure_conversations(connection, touched, spoken.channels, seq)
    if spoken.segments and not spoken.same_meaning:
        await connection.execute(
            "INSERT INTO unread SELECT id, said_at FROM segments WHERE seq = $1 "
            "ON CONFLICT (segment) DO UPDATE SET said_at = excluded.said_at",
            seq,
        )
    if spoken.closes:
        await connection.execute(
            "UPDATE conversations SET closed = true WHERE id = ANY($1)", spoken.closes
        )


async def apply_summary(connection: Connection, summary: Summarised) -> None:
    await connection.execute(
        "INSERT INTO day_summaries VALUES ($1, $2) ON CONFLICT (day) DO UPDATE SET text = $2",
        summary.day,
        summary.text,
    )


async def apply_scopes(connection: Connection, scopes: Mapping[str, Scope]) -> None:
    """Each counts as a change, so that the index moves it to the right shelf."""
    await connection.executemany(
        """
        WITH counted AS (UPDATE progress SET changes = changes + 1
                         WHERE EXISTS (SELECT FROM segments WHERE id = $1) RETURNING changes)
        UPDATE segments SET scope = $2, change = changes FROM counted WHERE id = $1
        """,
        scopes.items(),
    )


async def _upsert_segments(
    connection: Connection, segments: list[KeptSegment], seq: int, at: datetime
) -> set[str]:
    """Returns the conversations that the revised segments were in."""
    ids = [segment.id for segment in segments]
    before = await connection.fetch(
        "DELETE FROM segments WHERE id = ANY($1) RETURNING id, row, conversation", ids
    )
    rows = {found["id"]: found["row"] for found in before}
    new = [segment_id for segment_id in ids if segment_id not in rows]
    counters = await connection.fetchrow(
        "UPDATE progress SET spoken = $1, rows = rows + $2, changes = changes + $3 "
        "RETURNING rows - $2, changes - $3",
        seq,
        len(new),
        len(ids),
    )
    assert counters
    rows |= {segment_id: row for row, segment_id in enumerate(new, counters[0])}
    await connection.copy_records_to_table(
        "segments",
        columns=("row", "change", "seq", "stored_at", *_COLUMNS),
        records=[
            (rows[segment.id], change, seq, at, *(getattr(segment, name) for name in _COLUMNS))
            for change, segment in enumerate(segments, counters[1] + 1)
        ],
    )
    if measured := [(one.id, one.prosody.model_dump()) for one in segments if one.prosody]:
        await connection.executemany("UPDATE segments SET prosody = $2 WHERE id = $1", measured)
    return {found["conversation"] for found in before}


async def measure_conversations(
    connection: Connection, conversations: set[str], channels: dict[str, str], seq: int
) -> None:
    ids = sorted(conversations)
    await connection.execute(
        """
        WITH spans AS (
            SELECT touched.id, touched.channel,
                (SELECT min(said_at) FROM segments WHERE conversation = touched.id) AS started_at,
                (SELECT ended_at FROM segments WHERE conversation = touched.id
                 ORDER BY said_at DESC LIMIT 1) AS ended_at
            FROM unnest($1::text[], $2::text[]) AS touched (id, channel)
        ), emptied AS (
            DELETE FROM conversations WHERE id IN (SELECT id FROM spans WHERE started_at IS NULL)
        )
        INSERT INTO conversations (id, channel, started_at, ended_at, changed_seq)
        SELECT *, $3 FROM spans WHERE started_at IS NOT NULL
        ON CONFLICT (id) DO UPDATE
        SET started_at = excluded.started_at, ended_at = excluded.ended_at, changed_seq = $3
        """,
        ids,
        [channels.get(conversation) for conversation in ids],
        seq,
    )
