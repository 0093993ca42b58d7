"""How a forgetting changes the tables."""

from datetime import datetime

from annie.context.log.records import Erased, Forgotten
from annie.context.segments.projection import measure_conversations
from annie.context.understanding.findings import replace_findings
from annie.core.database import Connection


async def apply_forgotten(
    connection: Connection, forgotten: Forgotten, seq: int, at: datetime
) -> None:
    ids = [stone.id for stone in forgotten.segments]
    await replace_findings(connection, ids, [], at, forgotten=ids)
    gone = await connection.fetch(
        "DELETE FROM segments WHERE id = ANY($1) RETURNING conversation", ids
    )
    # A title is made of the conversation's words. The worker gives what is left a new one.
    conversations = {row["conversation"] for row in gone}
    await connection.execute(
        "UPDATE conversations SET title = NULL WHERE id = ANY($1)", list(conversations)
    )
    await measure_conversations(connection, conversations, {}, seq)
    await connection.execute("DELETE FROM day_summaries WHERE day = ANY($1)", forgotten.days)
    await connection.executemany(
        "INSERT INTO tombstones VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
        [(s.id, s.said_at, s.ended_at, s.length, s.route, at, seq) for s in forgotten.segments],
    )
    if forgotten.span:
        await connection.execute("INSERT INTO forgotten_spans VALUES ($1, $2)", *forgotten.span)
    await connection.execute("UPDATE progress SET forgotten = $1, spoken = $1", seq)


async def apply_erased(connection: Connection, erased: Erased) -> None:
    await connection.execute("UPDATE progress SET erased = $1", erased.through)
