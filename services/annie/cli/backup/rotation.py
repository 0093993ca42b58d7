"""Which of her own backups she deletes."""

from collections.abc import Callable, Hashable, Sequence
from datetime import date

from annie.cli.backup.folder import Dated
from annie.core.backups import BackupRecord
from annie.core.settings import Settings

_BEFORE_UPGRADES = 2


def expired(
    backups: Sequence[Dated], newest: Dated, record: BackupRecord, settings: Settings
) -> list[Dated]:
    """`newest` has just been read back, so it stays whatever the clock says."""
    hers = [
        one
        for one in sorted(backups, reverse=True)
        if one.home == record.home and one.at >= (record.spared_before or one.at)
    ]
    usable = hers
    if settings.backups_forget and record.outdated_before:
        # One that is dated after the newest was made by a wrong clock, at an unknown time.
        usable = [one for one in hers if record.outdated_before <= one.at <= newest.at]
    nightly = [one for one in usable if not one.is_before_upgrade]

    def last_of_each(period: Callable[[date], Hashable], count: int) -> list[Dated]:
        """Periods without a backup do not count, so that a long absence deletes nothing."""
        last: dict[Hashable, Dated] = {}
        for one in nightly:
            last.setdefault(period(one.at.astimezone(settings.zone).date()), one)
        return list(last.values())[:count]

    kept = {
        newest,
        *last_of_each(lambda day: day, settings.backup_days),
        *last_of_each(lambda day: day.isocalendar()[:2], settings.backup_weeks),
        *last_of_each(lambda day: (day.year, day.month), settings.backup_months),
        *[one for one in usable if one.is_before_upgrade][:_BEFORE_UPGRADES],
    }
    return [one for one in hers if one not in kept]
