"""How findings and the owner's consent change the habit tables."""

from collections.abc import Sequence

from annie.context.log.records import HabitConsented
from annie.core.database import Connection
from annie.core.wire.findings import Did, Finding


async def replace_habit_findings(
    connection: Connection, segments: Sequence[str], findings: Sequence[Finding]
) -> None:
    await connection.execute("DELETE FROM habit_findings WHERE segment = ANY($1)", segments)
    await connection.executemany(
        "INSERT INTO habit_findings VALUES ($1, $2, $3, $4, $5, $6)",
        [
            (one.habit, one.segment, one.activity, one.quote, one.done_at, one.timed)
            for one in findings
            if isinstance(one, Did)
        ],
    )


async def apply_habit_consented(connection: Connection, consented: HabitConsented) -> None:
    await connection.execute(
        "INSERT INTO habit_consents VALUES ($1, $2) ON CONFLICT (habit) DO UPDATE SET consent = $2",
        *(consented.habit, consented.consent),
    )
