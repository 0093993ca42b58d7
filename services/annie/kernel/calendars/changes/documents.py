"""An event as iCalendar text. A move changes only the lines that it must, so nothing is lost.

It is slow to import, and its work belongs off the event loop.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

import icalendar
from icalendar.parser import Contentline

from annie.core.calendars.series import Series, Viewpoint
from annie.core.calendars.splitting import NotACalendar, split
from annie.core.errors import Refused
from annie.kernel.calendars.changes.slots import Slot

_DAY = timedelta(days=1)
_EVENT = re.compile(
    r"^BEGIN:VEVENT(?>\s*\n)(?:(?!BEGIN:VEVENT).*\n)*?END:VEVENT\s*(?:\n|\Z)", re.I | re.M
)
_ZONE = re.compile(r'(?i)[^:]*?;TZID="?([^;:"]+)')
_REPEATS = ("RRULE", "RDATE", "EXDATE", "EXRULE")
_RENEWED = ("DTSTART", "DTEND", "DURATION", "SEQUENCE", "DTSTAMP", "LAST-MODIFIED")
_NOT_SAFELY = "I can't move that one safely, so I left it. Move it in your calendar app."


def new_event(uid: str, title: str, slot: Slot, now: datetime, zone: tzinfo) -> str:
    start, end = slot.days(zone) if slot.all_day else (slot.start, slot.end)
    event, calendar = icalendar.Event(), icalendar.Calendar()
    given = {"uid": uid, "dtstamp": now, "summary": title, "dtstart": start, "dtend": end}
    for name, value in given.items():
        event.add(name, value)
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Annie//EN")
    calendar.add_component(event)
    return str(calendar.to_ical(), "utf-8")


def is_at(text: str, recurrence_id: datetime | None, slot: Slot, zone: tzinfo) -> bool:
    """Whether the event, or this one of its series, has that slot."""
    wanted = (recurrence_id and recurrence_id.astimezone(UTC), slot)
    return wanted in _occurrences(text, slot, zone)


def with_move(
    text: str, recurrence_id: datetime | None, old: Slot, new: Slot, now: datetime, zone: tzinfo
) -> str:
    """Of a series, only the one is moved. Raises `Refused` unless the result reads as it should."""
    whole = re.sub(r"\n[ \t]", "", text.replace("\r", ""))
    events = list(_EVENT.finditer(whole))
    originals = [one for one in events if not _line(one[0], "RECURRENCE-ID")]
    if len(originals) > 1 or "THISANDFUTURE" in whole.upper():
        raise Refused(409, _NOT_SAFELY)
    frame = _EVENT.sub("", whole).rstrip().rpartition("\n")[0]
    own = [
        one
        for one in events
        if (recurrence_id is None) == (one in originals)
        and is_at(f"{frame}\n{one[0]}END:VCALENDAR", recurrence_id, old, zone)
    ]
    if own:
        edited = (
            whole[: own[0].start()] + _retimed(own[0][0], new, now, zone) + whole[own[0].end() :]
        )
    elif originals and recurrence_id:
        exception = _retimed(_exception(originals[0][0], recurrence_id, zone), new, now, zone)
        edited = whole[: events[-1].end()] + exception + whole[events[-1].end() :]
    else:
        raise Refused(409, _NOT_SAFELY)
    edited = "".join(f"{_folded(line)}\r\n" for line in edited.split("\n") if line)
    if not is_at(edited, recurrence_id, new, zone) or is_at(edited, recurrence_id, old, zone):
        raise Refused(409, _NOT_SAFELY)
    return edited


def _folded(line: str) -> str:
    return str(Contentline(line).to_ical(), "utf-8")  # type: ignore[no-untyped-call]


def _occurrences(text: str, near: Slot, zone: tzinfo) -> Iterator[tuple[datetime | None, Slot]]:
    with suppress(NotACalendar):
        for uid, entry in split(text).texts.items():
            series = Series(uid, entry, Viewpoint(zone))
            for one in series.between(near.start - _DAY, near.start + _DAY):
                yield one.recurrence_id and one.recurrence_id.astimezone(UTC), Slot.of(one)


def _exception(series: str, planned: datetime, zone: tzinfo) -> str:
    which = _time_like(_line(series, "DTSTART"), planned, zone)
    return _rewritten(series, _REPEATS, [f"RECURRENCE-ID{which}"])


def _retimed(event: str, slot: Slot, now: datetime, zone: tzinfo) -> str:
    start = _line(event, "DTSTART")
    sequence = re.search(r":\s*(\d{1,9})\s*$", _line(event, "SEQUENCE"))
    lines = [
        f"DTSTART{_time_like(start, slot.start, zone)}",
        f"DTEND{_time_like(_line(event, 'DTEND') or start, slot.end, zone)}",
        f"SEQUENCE:{int(sequence[1]) + 1 if sequence else 1}",
        *(f"{name}:{now.astimezone(UTC):%Y%m%dT%H%M%SZ}" for name in ("DTSTAMP", "LAST-MODIFIED")),
    ]
    if slot.start == slot.end:
        del lines[1]
    return _rewritten(event, _RENEWED, lines)


def _time_like(line: str, at: datetime, zone: tzinfo) -> str:
    """What follows a property's name, in the form that `line` has: a date, floating or zoned."""
    value, named = line.rpartition(":")[2].strip().upper(), _ZONE.match(line)
    if "T" not in value:
        return f";VALUE=DATE:{at.astimezone(zone):%Y%m%d}"
    if not (named or value.endswith("Z")):
        return f":{at.astimezone(zone):%Y%m%dT%H%M%S}"
    with suppress(LookupError, ValueError, OSError):
        # The second of a repeated hour has no name on the wall.
        if named and not (local := at.astimezone(ZoneInfo(named[1]))).fold:
            return f";TZID={named[1]}:{local:%Y%m%dT%H%M%S}"
    return f":{at.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _properties(event: str) -> Iterator[tuple[str, str]]:
    """Each line with its name. One of an alarm has none, since it is not the event's own."""
    depth = 0
    for line in event.strip().split("\n"):
        name = re.split("[:;]", line, maxsplit=1)[0].upper()
        depth += {"BEGIN": 1, "END": -1}.get(name, 0)
        yield name * (depth == 1), line


def _line(event: str, name: str) -> str:
    return next((line for called, line in _properties(event) if called == name), "")


def _rewritten(event: str, without: tuple[str, ...], added: list[str]) -> str:
    opening, *kept = (line for name, line in _properties(event) if name not in without)
    return "\n".join([opening, *added, *kept, ""])
