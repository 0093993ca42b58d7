"""The folder of the backups that she makes unasked, their names, and the home's record of them."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from annie.cli.backup.archive import disk_errors
from annie.core.backups import RECORD, SIGNPOST, BackupRecord, backup_folder, read_record
from annie.core.errors import AnnieError
from annie.core.files import replace_file
from annie.core.settings import Settings

_STAMP = "%Y-%m-%dT%H%M%S"
_UPGRADE = "-before-upgrade"
_NAME = re.compile(rf"annie-([\d-]{{10}}T\d{{6}})Z-([0-9a-f]{{8}})({_UPGRADE})?\.zip")
_LEFT_FOR_HER = 500_000_000
_SIGNPOST_TEXT = """Annie keeps her backups here. To put one back: annie restore FILE

She deletes only files that she named annie-TIME-HOME.zip. To keep one for good, rename it.
Copy forgotten-*.json along with them: with it, what you had her forget stays forgotten.
Leave this file: when it is missing, she takes the disk to be unmounted.
"""


@dataclass(frozen=True, order=True)
class Dated:
    """A backup, as its name describes it."""

    at: datetime
    file: Path
    home: str
    is_before_upgrade: bool


def name_for(folder: Path, at: datetime, home: str, is_before_upgrade: bool) -> Dated:
    at = at.astimezone(UTC).replace(microsecond=0)
    name = f"annie-{at:{_STAMP}}Z-{home}{_UPGRADE * is_before_upgrade}.zip"
    return Dated(at, folder / name, home, is_before_upgrade)


def backups_in(folder: Path) -> list[Dated]:
    """Of any home, the newest first."""
    found = []
    for file in folder.glob("annie-*.zip"):
        if (named := _NAME.fullmatch(file.name)) and file.is_file() and not file.is_symlink():
            with suppress(ValueError):
                at = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC)
                found.append(Dated(at, file, named[2], bool(named[3])))
    return sorted(found, reverse=True)


def update_record(home: Path, /, **changes: object) -> BackupRecord:
    """Call while holding the workbench."""
    record = read_record(home).model_copy(update=changes)
    with disk_errors(f"Cannot write to {home}"):
        replace_file(home / RECORD, record.model_dump_json(indent=2).encode())
    return record


def check_folder(settings: Settings, *, is_new: bool = False) -> Path:
    """It changes nothing. `is_new` is the owner's word that the right disk is there."""
    folder, record = backup_folder(settings), read_record(settings.home)
    with disk_errors(f"Cannot reach the backup folder, {folder}"):
        if folder.resolve().is_relative_to(settings.home.resolve()):
            raise AnnieError(
                f"{folder} is inside the home, and would be lost with it. "
                "Set ANNIE_BACKUP_FOLDER to a folder elsewhere."
            )
        if not settings.backup_folder and not folder.is_symlink():
            return folder
        if not folder.is_dir():
            raise AnnieError(
                f"The backup folder, {folder}, is not there. Mount its disk, or make the folder."
            )
        if folder in record.folders and not (is_new or (folder / SIGNPOST).exists()):
            raise AnnieError(
                f"{folder} lacks the {SIGNPOST} that she left there. Mount its disk or, if it "
                "is a new one, run `annie backups nightly --new-disk`."
            )
    return folder


def prepare_folder(settings: Settings, *, is_new: bool = False) -> Path:
    folder, record = check_folder(settings, is_new=is_new), _own_record(settings.home)
    with disk_errors(f"Cannot write to the backup folder, {folder}"):
        folder.mkdir(mode=0o700, exist_ok=True)
        for draft in folder.glob(f".annie-*Z-{record.home}*.zip.*"):
            draft.unlink()  # A crash left it.
        if not (folder / SIGNPOST).exists():
            replace_file(folder / SIGNPOST, _SIGNPOST_TEXT.encode())
    update_record(settings.home, folders=sorted({*record.folders, folder}))
    return folder


def _own_record(home: Path) -> BackupRecord:
    """A copy of a home starts afresh, or it would delete the backups of the original."""
    record = read_record(home)
    with suppress(OSError):
        place = record.place
        if place and not place.samefile(home) and read_record(place).home == record.home:
            record = BackupRecord()
    return update_record(home, **dict(record) | {"place": home.resolve()})


def check_room(home: Path, size: int) -> None:
    """What she does unasked must never fill the disk that she listens with."""
    if (free := shutil.disk_usage(home).free) < size + _LEFT_FOR_HER:
        raise AnnieError(
            f"The disk of {home} is nearly full: {free / 1e6:,.0f} MB are free, and this needs "
            f"{(size + _LEFT_FOR_HER) / 1e6:,.0f}. Make room, or keep backups on another disk."
        )


def shares_a_disk(folder: Path, home: Path) -> bool:
    return folder.stat().st_dev == home.stat().st_dev
