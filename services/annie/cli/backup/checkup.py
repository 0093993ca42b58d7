"""How the nightly backups stand, for `annie doctor` and `annie backups`."""

from datetime import timedelta
from functools import partial

from annie.cli.backup.archive import disk_errors
from annie.cli.backup.folder import check_folder, shares_a_disk
from annie.cli.doctor.report import Checks
from annie.core.backups import read_record, refuse_if_taken_over
from annie.core.clock import Clock
from annie.core.errors import AnnieError
from annie.core.settings import Settings

_STALE = timedelta(days=3)
_STALE_DRILL = timedelta(days=45)


def backup_checks(settings: Settings, clock: Clock) -> Checks:
    if not settings.nightly_backup or settings.upkeep_time == "off":
        yield "backup", lambda: "none is made at night; use `annie backup FILE`"
        return
    yield "backup", partial(_backup, settings, clock)
    yield "drill", partial(_drill, settings, clock)


def _backup(settings: Settings, clock: Clock) -> str:
    refuse_if_taken_over(settings)
    folder, record = check_folder(settings), read_record(settings.home)
    again = "Run `annie backups nightly`."
    if record.trouble:
        raise AnnieError(f"The last try failed. {record.trouble} {again}")
    if not (last := record.last):
        return f"none yet; the first goes to {folder} at {settings.upkeep_time}"
    when = f"{last.at.astimezone(settings.zone):%Y-%m-%d %H:%M}"
    if clock.now() - last.at > _STALE:
        raise AnnieError(f"The last one is of {when}. {again}")
    with disk_errors(f"The last one, {last.file}, cannot be found"):
        if last.file.stat().st_size != last.size:
            raise AnnieError(f"{last.file} has changed since it was made. {again}")
        where = "on her own disk" if shares_a_disk(last.file, settings.home) else "on another disk"
    how = "encrypted" if last.is_encrypted else "not encrypted"
    return f"{when}, {last.size / 1e6:,.1f} MB, {how}, {where}, in {last.file.parent}"


def _drill(settings: Settings, clock: Clock) -> str:
    record, again = read_record(settings.home), "Run `annie backups drill`."
    if record.drill_trouble:
        raise AnnieError(f"{record.drill_trouble} {again}")
    if not record.drilled_at:
        return "none yet; one follows the next nightly backup"
    when = f"{record.drilled_at.astimezone(settings.zone):%Y-%m-%d}"
    if clock.now() - record.drilled_at > _STALE_DRILL:
        raise AnnieError(f"No backup has been tried since {when}. {again}")
    return f"a backup was restored and compared on {when}"
