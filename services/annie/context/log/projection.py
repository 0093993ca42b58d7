"""Applying log records to the Postgres tables."""

from typing import assert_never

from annie.context.forgetting.projection import apply_erased, apply_forgotten
from annie.context.graph.projection import apply_regrouped
from annie.context.habits.projection import apply_habit_consented
from annie.context.listening.spells import apply_listened
from annie.context.log.records import (
    Added,
    EntitiesMerged,
    EntitySplit,
    Erased,
    Forgotten,
    GuessesErased,
    GuessingSwitched,
    HabitConsented,
    Listened,
    Noted,
    PromiseChanged,
    Record,
    Spoken,
    Summarised,
    Told,
    Understood,
)
from annie.context.mood.guesses.projection import apply_guess_order
from annie.context.notes.table import apply_noted
from annie.context.promises.projection import apply_promise_changed
from annie.context.segments.projection import apply_spoken, apply_summary
from annie.context.understanding.findings import replace_findings
from annie.context.understanding.progress import apply_told, apply_understood
from annie.core.database import Connection

TABLES = {
    "segments": "id",
    "conversations": "id",
    "day_summaries": "day",
    "notes": "id",
    "unread": "segment",
    "promises": "id",
    "promise_findings": "segment",
    "promise_orders": "seq",
    "tombstones": "segment",
    "forgotten_spans": "since",
    "list_findings": "segment",
    "habit_findings": "segment",
    "habit_consents": "habit",
    "spells": "id",
    "erased_guesses": "guess",
    "guessing": "enabled",
    "mentions": "segment",
    "names": "entity",
    "claims": "segment",
    "merges": "entity",
}
"""Those that hold only what the log says, each with the column by which its rows are repaired."""
AS_LOGGED = "set_config('annie.logged', 'on', true)"
"""Has the rest of the transaction counted in the tables' checksums. Any other write is damage."""


async def apply(connection: Connection, record: Record) -> None:
    """Call inside a transaction. A record that is already applied changes nothing."""
    advanced = await connection.fetchval(
        "UPDATE progress SET seq = $1, checksum = $2 WHERE seq = $1::bigint - 1 "
        f"RETURNING {AS_LOGGED}",
        record.seq,
        record.crc,
    )
    if advanced:
        await _project(connection, record)


async def _project(connection: Connection, record: Record) -> None:  # noqa: C901 (a flat table)
    match record.change:
        case Spoken() as spoken:
            await apply_spoken(connection, spoken, record.seq, record.stored_at)
        case Understood() as understood:
            await apply_understood(connection, understood, record.stored_at)
        case Told() as told:
            await apply_told(connection, told, record.seq, record.stored_at)
        case Added() as added:
            await replace_findings(connection, [], added.findings, record.stored_at)
        case PromiseChanged() as changed:
            await apply_promise_changed(connection, changed, record.seq, record.stored_at)
        case HabitConsented() as consented:
            await apply_habit_consented(connection, consented)
        case GuessesErased() | GuessingSwitched() as order:
            await apply_guess_order(connection, order)
        case Summarised() as summary:
            await apply_summary(connection, summary)
        case Listened() as listened:
            await apply_listened(connection, listened)
        case Noted() as noted:
            await apply_noted(connection, noted, record.stored_at)
        case Forgotten() as forgotten:
            await apply_forgotten(connection, forgotten, record.seq, record.stored_at)
        case Erased() as erased:
            await apply_erased(connection, erased)
        case EntitiesMerged() | EntitySplit() as regrouped:
            await apply_regrouped(connection, regrouped)
        case unknown:
            assert_never(unknown)


async def clear(connection: Connection) -> None:
    await connection.execute(
        f"""
        TRUNCATE {", ".join(TABLES)}, graph_changes, checksums;
        DELETE FROM graph_progress;
        INSERT INTO graph_progress VALUES (gen_random_uuid(), 0);
        DELETE FROM progress;
        INSERT INTO progress VALUES (0, '', 0, 0, 0, 0)
        """
    )
