import ast
import asyncio
import csv
import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

import icalendar
import pytest
import recurring_ical_events
from markdown_it import MarkdownIt

import annie
from annie.cli.backup import contents, postgres
from annie.cli.exporting import tables, voices
from annie.cli.exporting.exporter import export_home
from annie.cli.exporting.writers import cell

SOURCE = Path(annie.__file__).parent
HOSTILE = '=HYPERLINK("http://x.example")\n# Big <img src=x> ![a](http://x.example/a.png)\n[a]: /b'


async def test_an_export_opens_in_other_programs_and_holds_no_secret(world, tmp_path, secret):
    world.configure(llm_key=secret, feeds=f"https://feeds.example/{secret}")
    await world.start("context", "kernel", "voice")
    world.configure(feeds=None)  # So that the worker fetches nothing.
    await world.start("worker")
    world.configure(feeds=f"https://feeds.example/{secret}")
    await world.store(
        {"text": "I will send Ines the photos on Friday.", "is_owner": True},
        {"text": "My sister Ines works at Brightwater.", "is_owner": True},
        {"text": HOSTILE, "speaker": "@**Eve**", "said_at": "2026-02-28T23:59:00"},
    )
    await world.chat("Remind me every Monday at 8 to water the fern; twice")
    await world.chat("Add oat milk to the shopping list")
    await world.context.put("/v1/notes/1", json={"title": "../Plans", "text": "Dig the pond."})
    invited = await world.kernel.post("/v1/people", json={"name": "Mira", "role": "contact"})
    [(task,), *_] = await world.sql("SELECT task_id FROM kernel.tasks")
    await world.sql(
        "INSERT INTO kernel.steps (task_id, step, value) VALUES ($1, 'browser:trail', $2)",
        *(task, json.dumps({"cookies": [secret]})),
    )
    await world.sql(
        "INSERT INTO kernel.pictures VALUES (DEFAULT, 'chart', $1, '', 1, 1, 'PNG')", task
    )
    await world.settle()

    out = tmp_path / "out"
    counts = await asyncio.to_thread(export_home, world.settings, world.clock, out)

    def lines(name):
        with (out / f"{name}.jsonl").open(encoding="utf-8") as file:
            return [json.loads(line) for line in file]

    async def served(name, **query):
        return (await world.context.get(f"/v1/{name}", params=query)).json()[name]

    assert [one | {"prosody": None} for one in lines("segments")] == await world.segments()
    assert lines("promises") == await world.promises(state="all") != []
    for name, query in {"facts": {"state": "all"}, "entities": {}}.items():
        assert sorted(map(str, lines(name))) == sorted(map(str, await served(name, **query))) != []
    assert (counts["promises"], counts["reminders"], counts["chat turns"]) == (1, 1, 4)
    assert [one["item"] for one in lines("lists")] == ["oat milk"]
    assert [one["name"] for one in lines("tables/kernel.people")] == ["Mira"]
    assert [page.read_text() for page in (out / "notes").iterdir()] == [
        "# ../Plans\n\nDig the pond.\n"
    ]
    assert (out / "pictures" / "chart.png").read_bytes() == b"PNG"

    with (out / "segments.csv").open(encoding="utf-8-sig", newline="") as sheet:
        first = next(csv.DictReader(sheet))
    assert (first["text"], first["speaker"]) == (f"'{HOSTILE}", "'@**Eve**")
    page = MarkdownIt().render((out / "transcripts/2026/2026-02-28.md").read_text())
    assert re.findall(r"<(\w+)", page) == ["h1", "h2", "p", "strong", "br", "br"]
    assert "23:59 @**Eve**:" in page
    [todo] = icalendar.Calendar.from_ical((out / "promises.ics").read_bytes()).todos
    assert (str(todo.DUE), todo["status"]) == ("2026-03-06", "NEEDS-ACTION")
    reminders = icalendar.Calendar.from_ical((out / "reminders.ics").read_bytes())
    [event] = recurring_ical_events.of(reminders).at((2026, 4, 6))
    assert event.start == datetime(2026, 4, 6, 2, 30, tzinfo=UTC)
    assert (event["summary"], reminders.get_missing_tzids()) == ("water the fern; twice", set())

    everything = b"".join(file.read_bytes() for file in out.rglob("*") if file.is_file()).decode()
    hidden = (secret, invited.json()["code"], world.settings.token.get_secret_value())
    assert [one for one in hidden if one in everything] == []
    readme = (out / "README.md").read_text()
    assert [part for part in out.iterdir() if f"`{part.stem}" not in readme] == [out / "README.md"]
    for target, cause in {out: "not empty", world.home / "out": "inside her home"}.items():
        with pytest.raises(annie.AnnieError, match=cause):
            export_home(world.settings, world.clock, target)

    with closing(sqlite3.connect(world.home / contents.SPOOL)) as spool:
        found = spool.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    assert {name for (name,) in found} - {"sqlite_sequence"} == {*voices.EXPORTED, *voices.LEFT_OUT}

    await world.stop("kernel")
    await world.context.delete(f"/v1/segments/{lines('segments')[0]['id']}")
    with pytest.raises(annie.AnnieError, match="still forgetting"):
        await asyncio.to_thread(export_home, world.settings, world.clock, tmp_path / "later")
    assert list((tmp_path / "later").iterdir()) == []


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("-2+3", "'-2+3"),
        (" =1", "' =1"),
        ("a;=1", "a;'=1"),
        ("a\n@SUM(1)", "a\n'@SUM(1)"),
        ("＝1", "'＝1"),
        ("Tea - and 1+1", "Tea - and 1+1"),
    ],
)
def test_no_cell_is_a_formula(text, safe):
    assert cell(text) == safe


async def test_every_table_is_backed_up_and_is_exported_or_left_out_for_a_reason(world):
    services = {folder.parent.name for folder in SOURCE.glob("*/migrations")}
    assert services - {"voice"} == set(contents.SCHEMAS)
    [(found,)] = await world.sql(postgres.TABLES, contents.SCHEMAS)
    listed = [*tables.EXPORTED, *" ".join(tables.LEFT_OUT.values()).split()]
    assert sorted(listed) == sorted(found), "List it in cli/exporting/tables.py"


def test_every_name_in_the_home_is_backed_up_or_left_out_for_a_reason():
    """Found in the source, as `home / NAME`, since no test's home has them all."""
    names = set()
    for file in SOURCE.rglob("*.py"):
        for name in re.findall(r'home / ("[^"]+"|_?[A-Z][A-Z_]*\b)', file.read_text()):
            module = ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts)
            value = ast.literal_eval(name) if '"' in name else getattr(import_module(module), name)
            names.add(Path(value).parts[0])
    listed = {*contents.FILES, *contents.CONVERTED, *contents.LEFT_OUT}
    assert names >= {"log", "journal", "mcp.json"}
    assert names - listed == set(), "List it in cli/backup/contents.py"
