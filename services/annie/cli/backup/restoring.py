"""Putting a backup into an empty home."""

import zipfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from annie.cli.backup import postgres, stores
from annie.cli.backup.archive import POSTGRES, Manifest, Passphrase, disk_errors, opened
from annie.cli.backup.contents import FILES, LOG
from annie.cli.backup.forgettings import forget_again, roll_for
from annie.cli.backup.portable import adoptable
from annie.cli.connecting import restored
from annie.cli.events import leave_event
from annie.cli.processes.names import SERVERS, SERVICES
from annie.cli.processes.roster import Roster
from annie.cli.trial_settings import settings_with
from annie.core.backups import RECORD, backup_folder
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import AnnieError
from annie.core.files import sync, sync_folder
from annie.core.home import save_settings
from annie.core.settings import Settings
from annie.core.versions import record_version

# The log comes last: until it is there the home counts as empty, and a restore can be repeated.
_RESTORED = (*FILES, restored.FILE, "spool", LOG)


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    aside: Path | None
    """Where what the home held was moved."""
    forgotten: int
    """How many segments and spans were forgotten since, and now are again."""
    refused: list[str]
    """The settings of the backup that this home could not start with."""


def restore(settings: Settings, clock: Clock, file: Path, passphrase: Passphrase) -> Restored:
    home = settings.home
    with stores.workbench(home) as bench, disk_errors(f"The restore into {home} failed"):
        refuse_unless_empty(home)
        _refuse_a_used_database(settings)
        with opened(file, passphrase, bench) as (archive, manifest):
            unpack(archive, bench)
        adopted, refused = adoptable(settings, manifest.settings)
        zone = settings_with(settings, adopted).zone
        folders = filter(None, [file.parent, backup_folder(settings), manifest.folder])
        roll = roll_for(bench / LOG, folders)
        forgotten = forget_again(bench / LOG, roll, manifest, clock.now(), zone)
        aside = _move_aside(home)
        with stores.servers_running(settings):
            postgres.load(settings, bench / POSTGRES)
            stores.send_on(settings, manifest)
            leave_event(
                settings,
                clock,
                Creature.CRAB,
                "backup_restored",
                "restored",
                "{records} records were restored, and {forgotten} forgotten again.",
                records=manifest.records,
                forgotten=forgotten,
            )
        save_settings(home, adopted)
        record_version(home)  # The backup that it came from is the one before any upgrade.
        move_in(bench, home)
    return Restored(manifest, aside, forgotten, refused)


def refuse_unless_empty(home: Path) -> None:
    if any(map(Roster(home).running, SERVERS + SERVICES)):
        raise AnnieError("Annie is running in this home. Stop her first, with `annie down`.")
    if any(log.stat().st_size for log in (home / LOG).glob("*.jsonl")):
        raise AnnieError(f"{home} already holds memories. Set ANNIE_HOME to an empty folder.")


def _refuse_a_used_database(settings: Settings) -> None:
    if settings.database_url:
        with postgres.database(settings) as database:
            if database.tables():
                raise AnnieError(
                    "The database at ANNIE_DATABASE_URL already holds tables of Annie's. Name an "
                    "empty one. If no other home uses this one, `annie reset` empties it."
                )


def unpack(archive: zipfile.ZipFile, folder: Path) -> None:
    # After a `zipfile.Path` of it, Python 3.11.2 (Debian 12) lists folders that it cannot extract.
    archive.extractall(folder, archive.infolist())
    for part in folder.rglob("*"):
        if part.is_dir():
            sync_folder(part)
        else:
            with part.open("rb") as file:
                sync(file.fileno())


def move_in(folder: Path, home: Path) -> None:
    for name in _RESTORED:
        if (folder / name).exists():
            (folder / name).rename(home / name)
    sync_folder(home)


def _move_aside(home: Path) -> Path | None:
    """A home that was only started has no memories, yet may have a reminder or a skill."""
    names = [name for name in (*_RESTORED, *SERVERS, "index", RECORD) if (home / name).exists()]
    if not names:
        return None
    aside = Path(mkdtemp(prefix="before-restore-", dir=home))
    for name in names:
        (home / name).rename(aside / name)
    return aside
