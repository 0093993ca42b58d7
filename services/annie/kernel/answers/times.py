"""Saying a time as a person would."""

from datetime import datetime
from zoneinfo import ZoneInfo


def when(moment: datetime, now: datetime, zone: ZoneInfo) -> str:
    moment, now = moment.astimezone(zone), now.astimezone(zone)
    days_ago = (now.date() - moment.date()).days
    if days_ago in (0, 1):
        day = ("today", "yesterday")[days_ago]
    else:
        year = "" if moment.year == now.year else f" {moment.year}"
        day = f"on {moment:%A} {moment.day} {moment:%B}{year}"
    return f"{day} at {moment:%H:%M}"


def coming(moment: datetime, now: datetime, zone: ZoneInfo, *, all_day: bool = False) -> str:
    """A deadline or an appointment: "tomorrow at 17:30", "Friday", "Monday 9 March"."""
    moment, now = moment.astimezone(zone), now.astimezone(zone)
    days = (moment.date() - now.date()).days
    if -1 <= days <= 1:
        day = ("yesterday", "today", "tomorrow")[days + 1]
    elif 0 < days < 7:
        day = f"{moment:%A}"
    else:
        year = "" if moment.year == now.year else f" {moment.year}"
        day = f"{moment:%A} {moment.day} {moment:%B}{year}"
    return day if all_day else f"{day} at {moment:%H:%M}"
