"""Cutting iCalendar text into entries that stand alone, so that a bad one costs only itself."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from zoneinfo import available_timezones

import webencodings
from icalendar import vText
from icalendar.parser import Contentline
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from annie.core.errors import AnnieError
from annie.core.ids import derived_id
from annie.core.wire.fields import storable

_FOLD = r"(?<![\r\n])[\r\n]++[ \t]"
# Lines are folded by bytes, even in the middle of a character.
_FOLD_IN_A_CHARACTER = rb"(?<=[\x80-\xff])\r{0,2}\n[ \t](?=[\x80-\xbf])"
_DEBRIS = re.compile(r"\x00|\x1b\[[\d;]*m")  # Padding, and a terminal's colours.
_NAME = re.compile(r"[^:;]*")
_ZONE = re.compile(r'(?i)^([^:]*?;TZID=)("[^"]*"|[^;:]*)')
_PARTS = ("VEVENT", "VTIMEZONE", "VTODO", "VJOURNAL", "VFREEBUSY", "VAVAILABILITY")
# Google stamps every event afresh at each download, which would make all of them look changed.
_UNUSED = ("DTSTAMP", "ATTACH", "X-ALT-DESC")


class NotACalendar(AnnieError):
    pass


@dataclass(frozen=True)
class Entries:
    name: str | None
    texts: dict[str, str]
    """By UID: an event and its exceptions, as a whole calendar with the zones that they use."""


@dataclass
class _Part:
    kind: str
    lines: list[str] = field(default_factory=list)

    def value(self, name: str) -> str | None:
        """Its own, and not that of an alarm inside it."""
        depth = 0
        for line in self.lines:
            depth += {"BEGIN": 1, "END": -1}.get(called := _name(line), 0)
            if called == name and depth <= 0:
                return _value(line)
        return None


def decoded(body: bytes, encoding: str = "utf-8") -> str:
    text: str = webencodings.decode(re.sub(_FOLD_IN_A_CHARACTER, b"", body), encoding)[0]
    return text


def split(text: str) -> Entries:
    name: str | None = None
    texts: defaultdict[str, str] = defaultdict(str)
    for head, parts in _calendars(storable(_DEBRIS.sub("", text))):
        name = name or head.value("X-WR-CALNAME") or head.value("NAME")
        zones = {one.value("TZID") or "": one for one in parts if one.kind == "VTIMEZONE"}
        names = {tzid: _zone_name(tzid, zone) for tzid, zone in zones.items()}
        shared = [line for line in head.lines if _name(line) in ("X-WR-TIMEZONE", "METHOD")]
        by_uid: defaultdict[str, list[str]] = defaultdict(list)
        for event in (one for one in parts if one.kind == "VEVENT"):
            lines = [*_tidied(event.lines)]
            by_uid[event.value("UID") or derived_id(lines)] += _block("VEVENT", lines)
        for uid, lines in by_uid.items():
            whole = _block("VCALENDAR", [*shared, *_with_zones(lines, zones, names)])
            texts[uid] += "\r\n".join([*whole, ""])
    return Entries(name, dict(texts))


def _calendars(text: str) -> Iterator[tuple[_Part, list[_Part]]]:
    unfolded = re.sub(_FOLD, "", text.lstrip())
    lines = [line for line in re.split(r"[\r\n]+", unfolded) if line.strip()]
    if not lines or lines[0].strip().upper() != "BEGIN:VCALENDAR":
        raise NotACalendar("It is not a calendar: it does not start with BEGIN:VCALENDAR.")
    head, is_open = _Part("VCALENDAR"), False
    current, parts = head, list[_Part]()
    for line in lines:
        word, _, kind = line.strip().upper().partition(":")
        if word in ("BEGIN", "END") and kind == "VCALENDAR":
            if is_open == (word == "BEGIN"):
                break
            if not (is_open := not is_open):
                yield head, parts
            current = head = _Part(kind)
            parts = []
        elif word == "BEGIN" and kind in _PARTS:
            parts.append(current := _Part(kind))
        elif word == "END" and kind in _PARTS:
            current = head
        else:
            current.lines.append(line.rstrip())
    if is_open or parts:
        raise NotACalendar("It is cut short: it does not end with END:VCALENDAR.")


def _tidied(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if _name(line) in ("RRULE", "RDATE", "EXDATE"):
            head, colon, value = line.rpartition(":")
            if value := "".join(value.split()):  # Exchange writes "BYDAY=MO, TU".
                yield head + colon + value
        elif _name(line) not in _UNUSED:
            yield line


def _zone_name(tzid: str, zone: _Part) -> str:
    """icalendar keeps one definition for a name, and Outlook calls many zones by the same one."""
    # Some programs put their own name in front: "/mozilla.org/20070129_1/Europe/Rome".
    for name in ("/".join(tzid.split("/")[-parts:]) for parts in (3, 2)):
        if "/" in name and name in _known_zones():
            return name
    return WINDOWS_TO_OLSON.get(tzid) or f"zone-{derived_id(zone.lines)}"


@cache
def _known_zones() -> set[str]:
    return available_timezones()


def _with_zones(lines: list[str], zones: dict[str, _Part], names: dict[str, str]) -> list[str]:
    used: dict[str, _Part] = {}

    def renamed(found: re.Match[str]) -> str:
        if (tzid := found[2].strip('"')) not in zones:
            return found[0]
        if names[tzid].startswith("zone-"):
            used[names[tzid]] = zones[tzid]
        return found[1] + names[tzid]

    events, definitions = [_ZONE.sub(renamed, line) for line in lines], []
    for name, zone in used.items():
        rest = [line for line in zone.lines if not _name(line).startswith(("TZID", "X-"))]
        definitions += _block("VTIMEZONE", [f"TZID:{name}", *rest])
    return [*definitions, *events]


def _block(kind: str, lines: list[str]) -> list[str]:
    return [f"BEGIN:{kind}", *lines, f"END:{kind}"]


def _name(line: str) -> str:
    found = _NAME.match(line)
    return found[0].upper() if found else ""


def _value(line: str) -> str | None:
    try:
        return str(vText.from_ical(Contentline(line).parts()[2])).strip()  # type: ignore[no-untyped-call]
    except ValueError:
        return None
