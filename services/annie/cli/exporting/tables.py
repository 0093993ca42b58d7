"""Every table as JSON Lines. One is exported only if it is listed, so no secret is by default."""

from pathlib import Path

from annie.cli.exporting.source import Source
from annie.cli.exporting.writers import created
from annie.core.files import safe_stem

_NAMES = {
    "context": """
        claims conversations day_summaries erased_guesses events forgotten_spans guess_grounds
        guessing habit_consents habit_findings journal_pages list_findings mentions merges
        mood_readings names notes perceptions promise_findings promise_orders promises segments
        spells thoughts tombstones
    """,
    "kernel": """
        account_notices account_troubles accounts approvals awakenings calendar_entries
        calendar_events calendars cycles draft_edits drafts drift_days drift_rules
        identity_proposals identity_versions lowerings mail mail_bills mail_correspondents
        mail_forwards mail_in_memory mail_lessons mail_rules mail_verdicts musings occasions
        openings outbox people pictures preferences reachings reminders reviewed reviews
        routine_replies rules runs saves sendings signals site_visits spells steps summaries tasks
        trials turns usage
    """,
    "telegram": "inbox",
}
EXPORTED = [f"{schema}.{name}" for schema, names in _NAMES.items() for name in names.split()]
LEFT_OUT = {
    "they open the dashboard": "kernel.sign_ins",
    "they are fingerprints of what is being forgotten": "context.doomed_names",
    "they wait for the Sent folder, which then has them": "kernel.sent_copies",
    "they only tell how far some work has got": """
        context.graph_changes context.graph_progress context.journal_bookmark context.migrations
        context.checksums
        context.progress context.thought_sweep context.unread kernel.forget_offers
        kernel.mail_folders kernel.mail_forgotten kernel.mail_offers kernel.mail_shown
        kernel.migrations kernel.noticed kernel.primed_chats kernel.requests kernel.save_requests
        kernel.timetable telegram.migrations worker.feeds worker.forum_nights worker.migrations
    """,
}
_WITHHELD = {
    "kernel.people": ["code"],  # It pairs an account.
    "kernel.calendars": ["url"],  # A key can hide in an address.
    "kernel.calendar_entries": ["key"],
    "kernel.mail": ["words"],
}
_CONDITIONS = {"kernel.steps": "step <> 'browser:trail'"}  # That holds the browser's cookies.
_PICTURES = {"kernel.pictures": "png", "kernel.outbox": "picture"}
_COLUMNS = """
    SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum) FROM pg_attribute
    WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped
        AND atttypid <> 'bytea'::regtype AND attname <> ALL($2::text[])
"""


async def write_tables(source: Source, folder: Path) -> None:
    for table in (table for table in EXPORTED if table in source.tables):
        columns = await source.connection.fetchval(_COLUMNS, table, _WITHHELD.get(table, []))
        rows = f"SELECT {columns} FROM {table} WHERE {_CONDITIONS.get(table, 'true')}"
        with created(folder / "tables" / f"{table}.jsonl") as lines:
            async for (line,) in source.rows(table, f"SELECT to_json(r)::text FROM ({rows}) r"):
                lines.write(line + "\n")
    for table, column in _PICTURES.items():
        drawn = f"SELECT id, {column} FROM {table} WHERE {column} IS NOT NULL"
        async for name, picture in source.rows(table, drawn, at_once=1):
            kind = "jpg" if picture.startswith(b"\xff\xd8") else "png"
            (folder / "pictures").mkdir(exist_ok=True)
            (folder / "pictures" / f"{safe_stem(name)}.{kind}").write_bytes(picture)
