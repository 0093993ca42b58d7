"""Handing findings to the capabilities that keep them.

Each capability's tables depend on nothing but the findings that stand and the owner's orders. So
withdrawing a finding leaves them as if it had never been made, and holding none of its words.
"""

from collections.abc import Sequence
from datetime import datetime

from annie.context.graph.projection import replace_graph_findings
from annie.context.graph.resolution import resolved
from annie.context.habits.projection import replace_habit_findings
from annie.context.listening.findings import mannerly
from annie.context.lists.projection import replace_list_findings
from annie.context.promises.lessons import chastened
from annie.context.promises.projection import replace_promise_findings
from annie.core.audit import Auditor
from annie.core.database import Connection, Pool
from annie.core.settings import Settings
from annie.core.wire.findings import Finding


async def admit_findings(
    pool: Pool, settings: Settings, audit: Auditor, findings: Sequence[Finding]
) -> list[Finding]:
    """The findings as they are to be logged. Call while deciding a write of the ledger."""
    findings = await mannerly(pool, findings)
    findings = await chastened(pool, audit, findings)
    findings = await resolved(pool, settings.owner, audit, findings)
    return list(findings)


async def replace_findings(
    connection: Connection,
    segments: Sequence[str],
    findings: Sequence[Finding],
    at: datetime,
    forgotten: Sequence[str] = (),
) -> None:
    """Withdraw all made of `segments`, and all that rests on `forgotten`; then keep `findings`."""
    if not (segments or findings):
        return
    await connection.execute("DELETE FROM unread WHERE segment = ANY($1)", segments)
    await replace_promise_findings(connection, segments, findings, forgotten)
    await replace_list_findings(connection, segments, findings, forgotten)
    await replace_habit_findings(connection, segments, findings)
    await replace_graph_findings(connection, segments, findings, at, forgotten)
