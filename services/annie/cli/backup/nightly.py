"""The backups that she makes unasked: each night, and before an upgrade."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from annie.cli.backup import passphrases, postgres, stores
from annie.cli.backup.archive import disk_errors
from annie.cli.backup.contents import LOG
from annie.cli.backup.drill import drill
from annie.cli.backup.folder import (
    backups_in,
    check_room,
    name_for,
    prepare_folder,
    shares_a_disk,
    update_record,
)
from annie.cli.backup.making import Maker, refuse_if_empty
from annie.cli.backup.pace import FULL_SPEED, Pace
from annie.cli.backup.rotation import expired, succeeded_by
from annie.context.forgetting import roll
from annie.context.log.records import Tombstone
from annie.core.backups import BackupRecord, LastBackup, Night, read_record, refuse_if_taken_over
from annie.core.clock import Clock
from annie.core.errors import AnnieError
from annie.core.files import sync_folder
from annie.core.settings import Settings

DRILL_EVERY = timedelta(days=30)


def run_nightly(settings: Settings, clock: Clock, pace: Pace, *, is_new: bool = False) -> Night:
    """Back up, rotate, and drill if that is due. A failure is in the result."""
    try:
        last, removed = _keep_one(settings, clock, pace, is_new=is_new)
    except AnnieError as error:
        with suppress(AnnieError), stores.workbench(settings.home):
            update_record(settings.home, trouble=str(error))
        return Night(trouble=f"The nightly backup failed. {error}")
    night = Night(backed_up=True, records=last.records, size=last.size, removed=removed)
    record = read_record(settings.home)
    was_lately = record.drilled_at and abs(clock.now() - record.drilled_at) < DRILL_EVERY
    if was_lately and not record.drill_trouble:
        return night
    try:
        drill(settings, clock, last.file, lambda: passphrases.configured(settings) or "")
    except AnnieError as error:
        trouble = f"The backup was made, but its trial restore failed. {error}"
        return night.model_copy(update={"drilled": False, "trouble": trouble})
    return night.model_copy(update={"drilled": True})


def back_up_before_upgrade(settings: Settings, clock: Clock) -> Path:
    """Of a home with any schema, whose services may be stopped."""
    last, _ = _keep_one(settings, clock, FULL_SPEED, is_before_upgrade=True)
    return last.file


def _keep_one(
    settings: Settings,
    clock: Clock,
    pace: Pace,
    *,
    is_new: bool = False,
    is_before_upgrade: bool = False,
) -> tuple[LastBackup, int]:
    """Also returns how many earlier ones were deleted."""
    home, passphrase = settings.home, passphrases.configured(settings)
    refuse_if_empty(settings)
    refuse_if_taken_over(settings)
    with stores.workbench(home) as bench, disk_errors("The backup folder failed"):
        folder, record = prepare_folder(settings, is_new=is_new), read_record(home)
        if copies := shares_a_disk(folder, home) + bool(passphrase):
            logged = sum(file.stat().st_size for file in (home / LOG).glob("*.jsonl"))
            check_room(home, copies * (record.last.size if record.last else logged))
        new = name_for(folder, clock.now(), record.home, is_before_upgrade)
        # Noted first, or a crash could leave one that neither rotation nor forgetting reaches.
        update_record(home, made=[*record.made, new.file.name])
        with stores.servers_running(settings):
            _update_roll(settings)
            manifest = Maker(settings, clock, bench, pace).make(new.file, passphrase)
        last = LastBackup(
            at=new.at,
            file=new.file,
            size=new.file.stat().st_size,
            is_encrypted=bool(passphrase),
            records=manifest.records,
            memory=roll.memory_id(home / LOG),
            erased=manifest.erased,
        )
        return last, _rotate(settings, update_record(home, **dict(succeeded_by(record, last))))


def _update_roll(settings: Settings) -> None:
    """Context does it with each forgetting, unless the disk is away."""
    with postgres.database(settings) as database:
        if "context.tombstones" in database.tables():
            stones = [Tombstone(**row) for row in database.rows(roll.TOMBSTONES)]
            spans = [tuple(row) for row in database.rows(roll.SPANS)]
            roll.add_to_roll(settings, roll.Roll(segments=stones, spans=spans))


def _rotate(settings: Settings, record: BackupRecord) -> int:
    """In the folders that she used before, too."""
    folders = {folder.resolve() for folder in record.folders}
    backups = [one for folder in folders for one in backups_in(folder)]
    gone = expired(backups, record, settings)
    for one in gone:
        with disk_errors(f"A new backup was made, but {one.file} could not be deleted"):
            one.file.unlink(missing_ok=True)
            sync_folder(one.file.parent)
    names = {one.file.name for one in gone}
    update_record(
        settings.home,
        made=[name for name in record.made if name not in names],
        outdated=[name for name in record.outdated if name not in names],
    )
    return len(gone)
