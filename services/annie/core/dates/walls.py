"""Wall time across clock changes."""

from datetime import UTC, datetime, timedelta, tzinfo

from dateutil.relativedelta import relativedelta


def wall_time(wall: datetime, zone: tzinfo | None) -> datetime:
    """A repeated time is its first occurrence; a missing one, the end of the gap."""
    wall = wall.replace(tzinfo=zone, fold=0)
    while wall.astimezone(UTC).astimezone(zone).time() != wall.time():
        wall = wall.replace(second=0) + timedelta(minutes=1)
    return wall


def midnight(moment: datetime) -> datetime:
    """The start of its day, in its own zone."""
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


def month_start(moment: datetime, months_on: int = 0) -> datetime:
    return midnight(moment) + relativedelta(months=months_on, day=1)
