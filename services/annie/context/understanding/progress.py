"""Taking the worker's results, and moving the watermark."""

from datetime import datetime

from annie.context.lists.auditing import audit_wall
from annie.context.log.records import Told, Understood
from annie.context.segments.projection import apply_scopes, apply_spoken
from annie.context.understanding.findings import admit_findings, replace_findings
from annie.core.audit import Auditor
from annie.core.database import Connection, Pool
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.understanding import Understanding


async def admit_understanding(
    pool: Pool, settings: Settings, audit: Auditor, result: Understanding
) -> tuple[Understood | None, None]:
    """What was revised or forgotten while the worker read is left out, with all made of it."""
    watermark, spoken = await marks(pool)
    if result.through > spoken:
        raise Refused(409, f"through: the log's speech ends at record {spoken}.")
    rested_on = [segment for finding in result.findings for segment in finding.rests_on]
    rows = await pool.fetch(
        "SELECT id, text, scope, scope_given, seq <= $2 AS is_current, "
        "EXISTS (SELECT FROM unread WHERE segment = id) AS is_unread "
        "FROM segments WHERE id = ANY($1)",
        *([*result.read, *result.scopes, *rested_on], result.through),
    )
    current = {row["id"]: row for row in rows if row["is_current"]}
    stored = {row["id"] for row in rows}
    read = {
        segment: current[segment]["text"]
        for segment in result.read
        if segment in current and current[segment]["is_unread"]
    }
    founded = [
        finding
        for finding in result.findings
        if finding.quote in read.get(finding.segment, "") and stored.issuperset(finding.rests_on)
    ]
    unchanged = await pool.fetch(
        "SELECT id FROM conversations WHERE id = ANY($1) AND changed_seq <= $2",
        *([title.conversation for title in result.titles], result.through),
    )
    titled = {row["id"] for row in unchanged}
    understood = Understood(
        through=result.through,
        titles=[title for title in result.titles if title.conversation in titled],
        read=list(read),
        findings=await admit_findings(pool, settings, audit, founded),
        scopes={
            segment: scope
            for segment, scope in result.scopes.items()
            if (row := current.get(segment)) and not row["scope_given"] and row["scope"] != scope
        },
        complete=result.complete,
    )
    audit_wall(audit, understood)
    moves_on = result.complete and result.through > watermark
    return understood if understood.titles or read or moves_on else None, None


async def apply_understood(connection: Connection, understood: Understood, at: datetime) -> None:
    await connection.executemany(
        "UPDATE conversations SET title = $2, titled_seq = $3 WHERE id = $1 AND titled_seq < $3",
        [(title.conversation, title.title, understood.through) for title in understood.titles],
    )
    await apply_scopes(connection, understood.scopes)
    await replace_findings(connection, understood.read, understood.findings, at)
    if understood.complete:
        await connection.execute(
            "UPDATE progress SET watermark = greatest(watermark, $1)", understood.through
        )


async def apply_told(connection: Connection, told: Told, seq: int, at: datetime) -> None:
    await apply_spoken(connection, told.spoken, seq, at)
    segments = [segment.id for segment in told.spoken.segments]
    await replace_findings(connection, segments, told.findings, at)


async def marks(pool: Pool) -> tuple[int, int]:
    """The last record that is understood, and the last that held speech."""
    row = await pool.fetchrow("SELECT watermark, spoken FROM progress")
    assert row
    return row["watermark"], row["spoken"]
