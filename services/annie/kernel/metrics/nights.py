"""How the last upkeep, backup and drill went."""

from datetime import datetime
from pathlib import Path

from prometheus_client import Metric

from annie.core.backups import read_record
from annie.core.database import Pool
from annie.core.metrics import gauge
from annie.kernel.upkeep.reports import last_report


async def upkeep(pool: Pool) -> list[Metric]:
    report = await last_report(pool)
    steps = {step.name: step.state for step in report.steps} if report else {}
    rows = [(name, state, 1) for name, state in steps.items()]
    return [
        _moment("upkeep", "When the last upkeep ended.", report.ended_at if report else None),
        gauge("annie_upkeep_steps", "How each of its steps went.", ["step", "state"], rows),
    ]


async def backups(home: Path) -> list[Metric]:
    """From her own record, so that a scrape never wakes the backup's disk."""
    record = read_record(home)
    last = record.last
    return [
        _moment("backup", "When the last good nightly backup was made.", last.at if last else None),
        gauge("annie_backup_bytes", "Its size.", [], [[last.size if last else 0]]),
        _moment("drill", "When a backup last restored well.", record.drilled_at),
    ]


def _moment(what: str, said: str, at: datetime | None) -> Metric:
    """0 for never, so that an alert on its age still fires."""
    return gauge(f"annie_{what}_timestamp_seconds", said, [], [[at.timestamp() if at else 0]])
