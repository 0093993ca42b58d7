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
