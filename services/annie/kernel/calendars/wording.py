"""Answers from the calendar."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from annie.core.calendars.wording import described, place_said, times_said
from annie.core.dates.saying import coming, when
from annie.core.wire.calendar import CalendarEvent
from annie.core.words import in_a_row
from annie.kernel.calendars.spans import Span
from annie.kernel.intents.registry import Reply

MOST_LISTED = 20
_MOST_NAMED = 8
_SHORTEST_GAP = timedelta(minutes=30)


def numbered(
    heading: str, events: Sequence[CalendarEvent], span: Span | None, now: datetime, zone: ZoneInfo
) -> Reply:
    shown, more = events[:MOST_LISTED], len(events) - MOST_LISTED
    on = span.day if span else None
    lines = [f"{n}. {described(one, now, zone, on)}" for n, one in enumerate(shown, 1)]
    ending = [f"And {more} later ones."] * (more > 0)
    return Reply("\n".join([heading, *lines, *ending]), items=[one.id for one in shown])


def freedom(span: Span, events: Sequence[CalendarEvent], now: datetime, zone: ZoneInfo) -> Reply:
    """It never starts with yes or no, since the question may be "am I busy?"."""
    taken = [one for one in events if one.busy and not one.all_day and one.end > one.start]
    gaps = _gaps(span, taken)
    if not taken:
        heading = f"Your calendar is free {span.said}" + (", apart from:" if events else ".")
    elif span.is_moment and taken[0].start > span.since:
        heading = f"Your calendar is free {span.said}, but only until {taken[0].start:%H:%M}:"
    elif span.is_moment or not gaps:
        heading = f"Your calendar has you busy {span.said}:"
    elif span.day:
        heading = f"Your calendar is free {span.said} {in_a_row(gaps)}, around:"
    else:
        heading = f"Your calendar is free {span.said}, apart from:"
    return numbered(heading, events, span, now, zone)


def _gaps(span: Span, taken: Sequence[CalendarEvent]) -> list[str]:
    gaps, free_from = [], span.since
    for event in taken:
        if event.start - free_from >= _SHORTEST_GAP:
            start = "" if free_from == span.since else f"from {free_from:%H:%M} "
            gaps.append(f"{start}until {event.start:%H:%M}")
        free_from = max(free_from, event.end)
    return gaps + [f"after {free_from:%H:%M}"] * (span.until - free_from >= _SHORTEST_GAP)


def one_event(event: CalendarEvent, now: datetime, zone: ZoneInfo) -> str:
    verb = "was" if event.end < now else "is"
    times = times_said(event, now, zone)
    on = "on " * (times[0].isupper() and " until " not in times)
    return f"“{event.title}” {verb} {on}{times}{place_said(event)}."


def edge(
    which: str, span: Span, events: Sequence[CalendarEvent], now: datetime, zone: ZoneInfo
) -> Reply | None:
    """Of the "first" or the "last" of a day's events. None if none of them has a time."""
    timed = [one for one in events if not one.all_day and one.start >= span.since]
    if not (timed := [one for one in timed if one.busy] or timed):
        return None
    event = timed[0] if which == "first" else max(timed, key=lambda one: one.end)
    verb, at = ("start", event.start) if which == "first" else ("end", event.end)
    hour = f"at {at:%H:%M}" if at.date() == span.day else coming(at, now, zone)
    said = (
        f"The {which} thing in your calendar {span.said} {verb}{'ed' if at < now else 's'} {hour}"
    )
    return Reply(f"{said}: “{event.title}”{place_said(event)}.", items=[event.id])


def guests(event: CalendarEvent) -> str:
    people = [one for one in (event.organiser, *event.attendees) if one and not one.is_owner]
    by_address = {one.address or one.name: one for one in people}
    names = [
        name
        for one in by_address.values()
        if not one.declined and (name := one.name or one.address)
    ]
    more = len(names) - _MOST_NAMED
    named = [*names[:_MOST_NAMED], *[f"{more} more"] * (more > 0)]
    return f"It is with {in_a_row(named)}." if named else ""


def staleness(stale: Mapping[str, datetime | None], now: datetime, zone: ZoneInfo) -> str:
    return "\n".join(
        f"This may be out of date: I last read the calendar “{name}” {when(at, now, zone)}."
        if at
        else f"Something may be missing: I haven't been able to read the calendar “{name}” yet."
        for name, at in stale.items()
    )
