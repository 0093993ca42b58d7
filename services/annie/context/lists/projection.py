"""How findings change the lists' table."""

from collections.abc import Sequence

from annie.core.database import Connection
from annie.core.wire.findings import Finding, Wanted


async def replace_list_findings(
    connection: Connection,
    segments: Sequence[str],
    findings: Sequence[Finding],
    forgotten: Sequence[str],
) -> None:
    await connection.execute(
        "DELETE FROM list_findings WHERE segment = ANY($1) OR rests_on && $2", segments, forgotten
    )
    await connection.executemany(
        "INSERT INTO list_findings VALUES ($1, $2, $3, $4, $5, $6, $7)",
        [
            (one.segment, place, one.list_name, one.item, one.done, one.quote, one.rests_on)
            for place, one in enumerate(findings)
            if isinstance(one, Wanted)
        ],
    )
