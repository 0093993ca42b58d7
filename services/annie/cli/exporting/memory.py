"""What she heard and knows, as people read it."""

from contextlib import ExitStack
from datetime import date, datetime
from pathlib import Path
from typing import Self

from annie.cli.exporting.source import Source
from annie.cli.exporting.writers import created, listing, markdown, one_line
from annie.context.graph.changes import in_batches
from annie.context.graph.facts import facts_of
from annie.context.graph.view import View
from annie.context.lists.entries import entries_of
from annie.core.files import safe_stem
from annie.core.ids import derived_id
from annie.core.wire.entities import OWNER

_SEGMENT = (
    *("id", "said_at", "speaker", "is_owner", "text"),
    *("conversation", "source", "origin", "scope"),
)
_SPEECH = f"""
    SELECT {", ".join(f"s.{column}" for column in _SEGMENT)}, c.title
    FROM segments s LEFT JOIN conversations c ON c.id = s.conversation ORDER BY said_at, row
"""
_CHATS = "SELECT at, session, role, text, task_id FROM kernel.turns ORDER BY at, seq"
_ENTITY = ("id", "name", "type", "aliases", "mentions", "last_mentioned")
_FACT = ("text", "subject", "relation", "value", "state", "true_from", "true_until", "quote")


class _Days:
    """A Markdown file for each day. Turns must come in the order of their times."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open = ExitStack()
        self._days: set[date] = set()
        self._talk: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def add(self, at: datetime, talk: str, title: str, speaker: str, text: str) -> None:
        # Clocks that go back at midnight return to a day that is closed.
        if (day := at.date()) not in self._days:
            self._open.close()
            file = self._folder / str(day.year) / f"{day}.md"
            self._page = self._open.enter_context(created(file))
            self._page.write(f"# {day:%A} {day.day} {day:%B %Y}\n")
            self._days.add(day)
            self._talk = None
        if talk != self._talk:
            self._page.write(f"\n## {one_line(title)}\n")
            self._talk = talk
        self._page.write(f"\n**{at:%H:%M} {one_line(speaker)}:** {markdown(text)}\n")


async def write_speech(source: Source, folder: Path) -> int:
    count, settings = 0, source.settings
    with listing(folder / "segments", *_SEGMENT) as add, _Days(folder / "transcripts") as days:
        async for row in source.rows("context.segments", _SPEECH):
            at = row["said_at"].astimezone(settings.zone)
            add({column: row[column] for column in _SEGMENT} | {"said_at": at})
            speaker = row["speaker"] or (settings.owner if row["is_owner"] else "Someone")
            days.add(at, row["conversation"], row["title"] or "Untitled", speaker, row["text"])
            count += 1
    return count


async def write_chats(source: Source, folder: Path) -> int:
    count, columns = 0, ("at", "session", "role", "text")
    with listing(folder / "chats", *columns) as add, _Days(folder / "chats") as days:
        async for row in source.rows("kernel.turns", _CHATS):
            at = row["at"].astimezone(source.settings.zone)
            add(dict(row) | {"at": at})
            speaker = "Annie" if row["role"] == "assistant" else "To Annie"
            days.add(at, row["session"], row["session"].rstrip(":"), speaker, row["text"])
            count += 1
    return count


async def write_graph(source: Source, folder: Path) -> dict[str, int]:
    counts = {"entities": 0, "facts": 0}
    named = [row[0] for row in await source.pool.fetch("SELECT DISTINCT entity FROM names")]
    with (
        listing(folder / "entities", *_ENTITY) as add_entity,
        listing(folder / "facts", *_FACT) as add_fact,
    ):
        for batch in in_batches({*named, OWNER}):
            # A view remembers what it reads, so each batch has its own.
            view, ids = View(source.pool, source.settings, source.now), set(batch)
            for entity in await view.entities(batch):
                if entity.id in ids:
                    add_entity(entity.model_dump(mode="json"))
                    counts["entities"] += 1
            spells = [one for one in await view.spells(batch) if one.best.subject in ids]
            for fact in await facts_of(view, spells):
                add_fact(fact.model_dump(mode="json"))
                counts["facts"] += 1
    return counts


async def write_notes(source: Source, folder: Path) -> None:
    async for row in source.rows("context.notes", "SELECT id, title, text FROM notes"):
        name = f"{safe_stem(row['title'])} ({derived_id(row['id'])[:8]}).md"
        with created(folder / "notes" / name) as page:
            page.write(f"# {one_line(row['title'])}\n\n{markdown(row['text'])}\n")


async def write_lists(source: Source, folder: Path) -> None:
    names = await source.pool.fetch("SELECT DISTINCT list_name FROM list_findings ORDER BY 1")
    with listing(folder / "lists", "list", "item", "asked_at") as add:
        for (name,) in names:
            entries = await entries_of(source.pool, name, None, source.now, source.settings.zone)
            for *_, want in entries.values():
                add({"list": name, "item": want.item, "asked_at": want.source.said_at})
