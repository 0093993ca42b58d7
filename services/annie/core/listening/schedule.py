"""The listening schedule, such as `mon-fri 09:00-17:00 background; 23:00-06:30 paused`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from annie.core.ids import derived_id
from annie.core.setting_checks import time_of_day
from annie.core.wire.listening import Level, Spell

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY = rf"(?:{'|'.join(_DAYS)})[a-z]*"
_LEVELS: dict[str, Level] = {"background": "background", "selective": "selective"}
_LEVELS |= {"paused": "paused", "pause": "paused"}
_SLOT = re.compile(
    rf"(?P<days>(?:{_DAY}(?:-{_DAY})?[, ]+)*)(?P<start>\d[^-]*?) ?- ?(?P<end>\d.*?) "
    rf"(?P<level>{'|'.join(_LEVELS)})"
)


@dataclass(frozen=True)
class Slot:
    days: frozenset[int]
    """Those on which it starts."""
    start: time
    end: time
    level: Level


def read_schedule(text: str) -> list[Slot]:
    slots = []
    for part in filter(None, (" ".join(part.split()) for part in text.lower().split(";"))):
        if not (found := _SLOT.fullmatch(part.replace("–", "-"))):
            raise ValueError(
                f"{part!r} is not days, hours and a level, as in mon-fri 09:00-17:00 background"
            )
        days = frozenset(_weekdays(found["days"]) if found["days"] else range(7))
        hours = time_of_day(found["start"]), time_of_day(found["end"])
        slots.append(Slot(days, *hours, _LEVELS[found["level"]]))
    return slots


def checked_schedule(text: str) -> str:
    read_schedule(text)
    return text


def scheduled(slots: list[Slot], first: date, days: int, zone: ZoneInfo) -> Iterator[Spell]:
    for day in (first + timedelta(days=offset) for offset in range(days)):
        for slot in (slot for slot in slots if day.weekday() in slot.days):
            last = day + timedelta(days=slot.end <= slot.start)
            since = datetime.combine(day, slot.start, zone).astimezone(UTC)
            until = datetime.combine(last, slot.end, zone).astimezone(UTC)
            name = derived_id(slot.level, since, until)
            yield Spell(id=name, level=slot.level, cause="schedule", since=since, until=until)


def _weekdays(text: str) -> Iterator[int]:
    for span in re.findall(r"[a-z-]+", text):
        ends = [_DAYS.index(name[:3]) for name in span.split("-")]
        yield from ((ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1))
