"""When a document was written or a recording began, which such files seldom say outright."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo

from annie.core.wire.fields import to_utc
from annie.importers.reading import Hints, Note, Source

# Year first is the one order that cannot be misread. Zoom puts GMT before its times.
_WRITTEN = re.compile(
    r"""(?P<gmt>GMT)?(?<!\d)(?P<year>(?:19|20)\d\d)([-_./]?)(?P<month>\d\d)\3(?P<day>\d\d)
    (?:(?:[-_ T]|\ at\ )?(?P<hour>[01]?\d|2[0-3])[-_.:h]?(?P<minute>[0-5]\d)
       (?:[-_.:]?(?P<second>[0-5]\d))?(?:\s?(?P<half>[AP]M|[ap]\.?m(?![a-z])))?)?(?!\d)""",
    re.VERBOSE,
)
# In a name, "-1100" after a time is as likely the end of a meeting as an offset.
_ZONE_IN_NAME = re.compile(r"(?:\.\d+)?(Z)(?![A-Za-z])")
_ZONE_IN_TEXT = re.compile(r"(?:\.\d+)? ?(Z\b|[+-](?:0\d|1[0-4]):?[0-5]\d)")
_SPELLINGS = ("%Y %m %d", "%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y", "%d %m %Y", "%m %d %Y")
_EARLIEST_YEAR = 1900
_LONGEST_DAY = 40
_EARLIEST_METADATA_YEAR = 1980  # Devices with no clock write 1904 or 1970.


@dataclass(frozen=True)
class Dating:
    at: datetime
    written: str | None
    """The date that the file's name or text gives it, which tells it from others like it."""
    assumed: str | None = None

    def notes(self) -> Iterator[Note]:
        if self.assumed:
            yield Note(f"Dated {self.at:%Y-%m-%d}, {self.assumed}; --date gives another day.")


def date_of(
    source: Source,
    hints: Hints,
    *,
    heading: str = "",
    metadata: datetime | None = None,
    seconds: float = 0,
) -> Dating:
    """From the option, else the file's own heading, name, metadata or last change.

    A recording is saved when it ends, so it began `seconds` before its last change.
    """
    length = timedelta(seconds=int(seconds))
    written = _written(heading, hints.zone, _ZONE_IN_TEXT)
    written = written or _written(source.path.name, hints.zone, _ZONE_IN_NAME)
    key = f"{written:%Y-%m-%dT%H:%M:%S}" if written else None
    if written and _is_to_come(written, hints):
        written = None  # The day that it plans for. Dated so, it would outrank every later word.
    if stated := hints.options.date or written:
        return Dating(to_utc(stated, hints.zone), key)
    if metadata and _EARLIEST_METADATA_YEAR <= metadata.year <= hints.now.year + 1:
        at, assumed = to_utc(metadata, hints.zone), "from its metadata"
    elif source.modified:
        at, assumed = to_utc(source.modified, hints.zone) - length, "when the file was last changed"
    else:
        at, assumed = hints.now - length, "the day of the import"
    return Dating(at.astimezone(hints.zone), key, assumed)


def day_named(text: str, hints: Hints) -> datetime | None:
    """Noon on a past day, if `text` is that day alone and can be read in only one way."""
    if len(text) > _LONGEST_DAY:
        return None
    bare = re.sub(r"[a-z]+day\b|(?<=\d)(?:st|nd|rd|th)\b", "", text.lower())
    spaced = " ".join(re.findall(r"\w+", bare))
    days = set()
    for spelling in _SPELLINGS:
        with suppress(ValueError):
            days.add(datetime.strptime(spaced, spelling).replace(hour=12, tzinfo=hints.zone))
    day = days.pop() if len(days) == 1 else None
    return day if day and day.year >= _EARLIEST_YEAR and not _is_to_come(day, hints) else None


def _is_to_come(moment: datetime, hints: Hints) -> bool:
    return moment > hints.now + timedelta(days=1)


def _written(text: str, zone: tzinfo, offsets: re.Pattern[str]) -> datetime | None:
    for found in _WRITTEN.finditer(text):
        # A day alone is put at noon, which is that day in the zones around too.
        hour = int(found["hour"] or 12)
        if found["half"]:
            hour = hour % 12 + 12 * (found["half"][0] in "Pp")
        year, month, day, minute, second = (
            int(found[part] or 0) for part in ("year", "month", "day", "minute", "second")
        )
        own_zone: tzinfo | None = UTC if found["gmt"] else None
        if found["hour"] and (offset := offsets.match(text, found.end())):
            own_zone = datetime.strptime(offset[1], "%z").tzinfo
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second, tzinfo=own_zone or zone)
    return None
