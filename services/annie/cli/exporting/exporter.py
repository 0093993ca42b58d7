"""Putting an export together, as of one instant."""

import asyncio
import json
import shutil
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from annie.cli.backup import contents, postgres, stores
from annie.cli.backup.archive import disk_errors
from annie.cli.backup.making import refuse_if_empty
from annie.cli.backup.portable import portable_settings
from annie.cli.events import leave_event
from annie.cli.exporting import agenda, memory, tables, voices
from annie.cli.exporting.source import Source, open_source
from annie.context.log.files import count_records
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import AnnieError
from annie.core.migrations import pending_migrations
from annie.core.settings import Settings
from annie.core.versions import migrations_of

_LOOK_SECONDS = 0.1
_LOOKS = 50


def export_home(settings: Settings, clock: Clock, target: Path) -> dict[str, int]:
    """`target` gets all of it or nothing. Returns how many of the main things it holds."""
    refuse_if_empty(settings)
    with disk_errors(f"The export to {target} failed"):
        _check_target(settings.home, target)
        with (
            TemporaryDirectory(prefix=".annie-export-", dir=target) as draft,
            stores.servers_running(settings),
        ):
            counts = _write(settings, clock, Path(draft))
            # The README comes last, so that a folder that has it is whole.
            for part in sorted(Path(draft).iterdir(), key=lambda part: part.name == "README.md"):
                part.rename(target / part.name)
            leave_event(
                settings,
                clock,
                Creature.CRAB,
                "export_ordered",
                "exported",
                "The owner had {segments} segments exported, with all else.",
                segments=counts["segments"],
            )
    return counts


def _check_target(home: Path, target: Path) -> None:
    if target.resolve().is_relative_to(home.resolve()):
        raise AnnieError(f"{target} is inside her home. Choose a folder elsewhere.")
    if not target.parent.is_dir():
        raise AnnieError(f"There is no folder {target.parent}. Is its disk mounted?")
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise AnnieError(f"{target} is a file, or is not empty. Choose a new folder.")
    target.mkdir(mode=0o700, exist_ok=True)


def _write(settings: Settings, clock: Clock, folder: Path) -> dict[str, int]:
    async def write_tables() -> dict[str, int]:
        async with open_source(settings, clock) as source:
            return await _write_tables(source, folder)

    with postgres.database(settings) as database:
        _await_tables(settings, clock, database)
        before = database.forgetting()
        counts = asyncio.run(write_tables())
        _copy_files(settings, folder)
        if database.forgetting() != before:
            raise AnnieError("She forgot something meanwhile, so nothing was kept. Try again.")
    return counts


def _await_tables(settings: Settings, clock: Clock, database: postgres.Database) -> None:
    """They must hold all that is logged, and nothing that is being forgotten."""
    behind = AnnieError("Her tables are not up to date. Run `annie up`, and then this again.")
    applied = database.migrations()
    if "context" not in applied or any(
        pending_migrations(migrations_of(schema), number) for schema, number in applied.items()
    ):
        raise behind
    records = count_records(settings.home / contents.LOG)
    for _ in range(_LOOKS):
        forgotten, erased = database.forgetting()
        if database.value("SELECT seq FROM context.progress") >= records and erased >= forgotten:
            return
        asyncio.run(clock.sleep(_LOOK_SECONDS))
    if erased < forgotten:
        raise AnnieError("She is still forgetting something. With all of her running, try again.")
    raise behind


async def _write_tables(source: Source, folder: Path) -> dict[str, int]:
    await tables.write_tables(source, folder)
    await memory.write_notes(source, folder)
    await memory.write_lists(source, folder)
    return {
        "segments": await memory.write_speech(source, folder),
        "chat turns": await memory.write_chats(source, folder),
        **await memory.write_graph(source, folder),
        "promises": await agenda.write_promises(source, folder),
        "reminders": await agenda.write_reminders(source, folder),
    }


def _copy_files(settings: Settings, folder: Path) -> None:
    home = settings.home
    for file in contents.plain_files(home):
        (copy := folder / file.relative_to(home)).parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(file, copy)
        except FileNotFoundError:
            continue  # She or the owner has just removed it.
    (folder / contents.LOG).mkdir()
    for name, lines in contents.log_files(home):
        (folder / name).write_bytes(lines)
    voices.write_voices(home, folder)
    portable = json.dumps(portable_settings(settings), indent=2, ensure_ascii=False)
    (folder / "settings.json").write_text(f"{portable}\n", encoding="utf-8")
    (folder / "README.md").write_bytes(files(__package__).joinpath("layout.md").read_bytes())
