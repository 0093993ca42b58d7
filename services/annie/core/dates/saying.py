"""Saying a time as a person would."""

from datetime import date, datetime
from zoneinfo import ZoneInfo


def when(moment: datetime, now: datetime, zone: ZoneInfo) -> str:
    """When something was said: "yesterday at 08:05", "on Monday 2 March at 17:30"."""
    moment, now = moment.astimezone(zone), now.astimezone(zone)
    is_near = (now.date() - moment.date()).days in (0, 1)
    day = day_gone(moment, now, zone) if is_near else f"on {dated(moment, now)}"
    return f"{day} at {moment:%H:%M}"


def day_gone(moment: datetime, now: datetime, zone: ZoneInfo) -> str:
    """Such as "today" or "on Monday"."""
    moment, now = moment.astimezone(zone), now.astimezone(zone)
    days_ago = (now.date() - moment.date()).days
    if days_ago in (0, 1):
        return ("today", "yesterday")[days_ago]
    return f"on {moment:%A}" if 0 < days_ago < 7 else f"on {dated(moment, now)}"


def coming(moment: datetime, now: datetime, zone: ZoneInfo, *, all_day: bool = False) -> str:
    """A deadline or an appointment: "tomorrow at 17:30", "Friday", "Monday 9 March"."""
    moment, now = moment.astimezone(zone), now.astimezone(zone)
    days = (moment.date() - now.date()).days
    if -1 <= days <= 1:
        day = ("yesterday", "today", "tomorrow")[days + 1]
    elif -7 < days < 7:
        day = f"{'last ' * (days < 0)}{moment:%A}"
    else:
        day = dated(moment, now)
    return day if all_day else f"{day} at {moment:%H:%M}"


def dated(moment: datetime, now: datetime) -> str:
    return day_in_full(moment) + f" {moment.year}" * (moment.year != now.year)


def day_in_full(day: date) -> str:
    """Such as "Monday 2 March"."""
    return f"{day:%A} {day.day} {day:%B}"
