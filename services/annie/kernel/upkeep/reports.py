"""Keeping the last report, and telling the owner what is wrong, at most once a week for each."""

from datetime import timedelta

from annie.core.database import Pool, transaction
from annie.core.ids import derived_id
from annie.core.wire.fields import MAX_TEXT
from annie.core.wire.messages import Draft
from annie.core.wire.upkeep import UPKEEP, Report
from annie.kernel.outbox.store import Outbox
from annie.kernel.preferences import preference, set_preference

_LAST, _TOLD = "upkeep:last", "upkeep:told"
_REST = timedelta(days=7)
_OPENING = "From my nightly upkeep:"
_MENDED = "It was mended before she could say so."


async def last_report(pool: Pool) -> Report | None:
    kept = await preference(pool, _LAST)
    return Report.model_validate(kept) if kept else None


async def keep_report(pool: Pool, outbox: Outbox, report: Report) -> None:
    """Safe to repeat."""
    now = report.began_at.timestamp()
    matters = {f"{step.name} {step.state}": step.advice for step in report.steps if step.advice}
    mended = {f"{step.name} failed" for step in report.steps if step.state in ("ok", "repaired")}
    async with transaction(pool) as connection:
        await connection.execute("SELECT pg_advisory_xact_lock(hashtext($1))", _TOLD)
        await set_preference(connection, _LAST, report.model_dump(mode="json"))
        told = await preference(connection, _TOLD) or {}
        for matter in mended & told.keys():
            if await connection.fetchval(
                "UPDATE outbox SET state = 'dropped', reason = $2 "
                "WHERE id = $1 AND state = 'waiting' RETURNING true",
                *(derived_id(UPKEEP, told[matter]["key"]), _MENDED),
            ):
                del told[matter]
        shift = await connection.fetchval("SELECT shift FROM runs WHERE id = $1", report.run)
        for matter, advice in matters.items():
            if matter not in told or abs(now - told[matter]["at"]) >= _REST.total_seconds():
                text = f"{_OPENING} {advice}"[:MAX_TEXT]
                draft = Draft(key=derived_id(report.run, matter), text=text)
                await outbox.propose(connection, UPKEEP, draft, shift or timedelta())
                told[matter] = {"at": now, "key": draft.key}
        await set_preference(connection, _TOLD, told)
    outbox.bell.ring()
