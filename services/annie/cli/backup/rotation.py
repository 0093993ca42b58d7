"""Which of her own backups she deletes. It goes by her record, since a clock can be wrong."""

from collections.abc import Callable, Hashable, Sequence
from datetime import date

from annie.cli.backup.folder import Dated
from annie.core.backups import BackupRecord, LastBackup
from annie.core.settings import Settings

_BEFORE_UPGRADES = 2


def succeeded_by(record: BackupRecord, new: LastBackup) -> BackupRecord:
    """The record once `new` has been read back."""
    name, before, outdated = new.file.name, record.last, record.outdated
    earlier = [one for one in record.made if one != name]
    if before and before.memory and (before.memory != new.memory or new.records < before.records):
        earlier = outdated = []  # They hold records that the log has lost, so they stay for good.
    elif before and new.erased > before.erased:
        outdated = earlier
    elif before:
        # Tables that are being made again know of fewer forgettings for a while.
        new = new.model_copy(update={"erased": before.erased})
    changes = {"made": [*earlier, name], "outdated": [one for one in outdated if one != name]}
    return record.model_copy(update=changes | {"last": new, "trouble": None})


def expired(backups: Sequence[Dated], record: BackupRecord, settings: Settings) -> list[Dated]:
    """The one that she made last always stays."""
    hers = [one for name in reversed(record.made) for one in backups if one.file.name == name]
    usable = [
        one for one in hers if not (settings.backups_forget and one.file.name in record.outdated)
    ]
    nightly = [one for one in usable if not one.is_before_upgrade]

    def last_of_each(period: Callable[[date], Hashable], count: int) -> list[Dated]:
        """Periods without a backup do not count, so that a long absence deletes nothing."""
        last: dict[Hashable, Dated] = {}
        for one in nightly:
            last.setdefault(period(one.at.astimezone(settings.zone).date()), one)
        return list(last.values())[:count]

    kept = [
        *last_of_each(lambda day: day, settings.backup_days),
        *last_of_each(lambda day: day.isocalendar()[:2], settings.backup_weeks),
        *last_of_each(lambda day: (day.year, day.month), settings.backup_months),
        *[one for one in usable if one.is_before_upgrade][:_BEFORE_UPGRADES],
    ]
    # By name, since one folder can be reached by two paths.
    names = {one.file.name for one in kept}
    return [one for one in hers if one.file.name not in names]
