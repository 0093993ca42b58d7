"""Events in few words."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from annie.core.dates.saying import coming
from annie.core.wire.calendar import CalendarEvent
from annie.core.words import capital, shortened

_MOST_IN_A_LINE = 4
_LONGEST_TITLE = 50


def day_said(day: datetime, now: datetime, zone: ZoneInfo) -> str:
    return coming(day, now, zone, all_day=True)


def times_said(event: CalendarEvent, now: datetime, zone: ZoneInfo, on: date | None = None) -> str:
    """Such as "Friday 15:00–16:00". The day is left out if it is `on`."""
    start, end = event.start.astimezone(zone), event.end.astimezone(zone)
    last = max(start, end - timedelta(seconds=1))
    day = "" if start.date() == on else day_said(start, now, zone)
    if event.all_day:
        if last.date() == start.date():
            return f"{day}, all day".removeprefix(", ")
        first = day_said(start, now, zone)
        return f"{'all day, ' if on else f'{first} '}until {day_said(last, now, zone)}"
    if end.timestamp() == start.timestamp():
        return f"{day} {start:%H:%M}".strip()
    if end - start < timedelta(hours=12) or last.date() == start.date():
        return f"{day} {start:%H:%M}–{end:%H:%M}".strip()
    return f"{day} {start:%H:%M} until {coming(end, now, zone)}".strip()


def described(event: CalendarEvent, now: datetime, zone: ZoneInfo, on: date | None = None) -> str:
    return f"{capital(times_said(event, now, zone, on))}: {event.title}{place_said(event)}"


def place_said(event: CalendarEvent) -> str:
    return f" ({event.place})" if event.place else ""


def rest_of_the_day(events: Sequence[CalendarEvent], now: datetime, zone: ZoneInfo) -> str | None:
    """One line, of today's `events`. Those with a time come first, since they can be missed."""

    def is_timed(event: CalendarEvent) -> bool:
        return not event.all_day and event.start.astimezone(zone).date() == today

    def short(event: CalendarEvent) -> str:
        title = shortened(event.title, _LONGEST_TITLE)
        if is_timed(event):
            return f"{event.start.astimezone(zone):%H:%M} {title}"
        end = event.end.astimezone(zone)
        return f"{title} ({f'until {end:%H:%M}' if end.date() == today else 'all day'})"

    today = now.astimezone(zone).date()
    ahead = sorted(events, key=lambda one: not is_timed(one))
    shown, more = ahead[:_MOST_IN_A_LINE], len(ahead) - _MOST_IN_A_LINE
    parts = [*map(short, shown), *[f"and {more} more"] * (more > 0)]
    return f"In your calendar: {'; '.join(parts)}." if parts else None
