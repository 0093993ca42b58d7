"""An iCalendar file: a sentence for each event."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from annie.core.calendars.series import Series, Viewpoint
from annie.core.calendars.session import MOST_BYTES
from annie.core.calendars.splitting import NotACalendar, decoded, split
from annie.core.dates.saying import day_in_full
from annie.core.wire.calendar import CalendarEvent
from annie.importers.decoding import encoding_of
from annie.importers.passages import passages
from annie.importers.reading import Fault, Hints, Item, LeftOut, Note, Source, Unreadable

_AHEAD = timedelta(days=366)
_MOST_OF_A_SERIES = 12


def read_calendar(source: Source, hints: Hints) -> Iterator[Item]:
    source.refuse_above(MOST_BYTES)
    source.stream.seek(0)
    try:
        entries = split(decoded(source.stream.read(), encoding_of(hints)))
    except NotACalendar as error:
        raise Unreadable(str(error)) from None
    yield Note("Its events are remembered as they are now. To follow a calendar: annie connect.")
    for uid, text in entries.texts.items():
        series = Series(uid, text, Viewpoint(hints.zone))
        first, last = series.span() or (hints.now, hints.now)
        events = series.between(first, last or max(first, hints.now) + _AHEAD)
        if series.fault:
            yield Fault(series.fault)
        elif not events:
            yield LeftOut("cancelled events")
        nearest = sorted(events, key=lambda one: abs(one.start - hints.now))[:_MOST_OF_A_SERIES]
        if len(events) > len(nearest):
            yield LeftOut("more distant repeats", len(events) - len(nearest))
        for event in sorted(nearest, key=lambda one: one.start):
            yield from passages(
                _sentence(event),
                id=f"calendar-{event.id}",
                speaker=None,
                is_owner=False,
                said_at=min(event.start, hints.now),
                conversation=f"calendar-{event.id}",
            )


def _sentence(event: CalendarEvent) -> str:
    first, last = _dated(event.start), _dated(event.end - timedelta(seconds=event.all_day))
    if event.all_day:
        times = f"on {first}" if first == last else f"from {first} to {last}"
    elif first == last:
        times = f"on {first} at {event.start:%H:%M}" + f" until {event.end:%H:%M}" * (
            event.end != event.start
        )
    else:
        times = f"from {first} at {event.start:%H:%M} to {last} at {event.end:%H:%M}"
    place = f", at {event.place}" if event.place else ""
    return f"{event.title}, {times}{place}. {event.notes or ''}".strip()


def _dated(at: datetime) -> str:
    return f"{day_in_full(at)} {at:%Y}"
