"""When a document was written or a recording began, which such files seldom say outright."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from annie.core.wire.fields import to_utc
from annie.importers.reading import Hints, Note, Source

# Year first is the one order that cannot be misread. Zoom puts GMT before its times.
_WRITTEN = re.compile(
    r"""(?P<gmt>GMT)?(?<!\d)(?P<year>(?:19|20)\d\d)([-_./]?)(?P<month>\d\d)\3(?P<day>\d\d)
    (?:(?:[-_ T]|\ at\ )?(?P<hour>[01]?\d|2[0-3])[-_.:h]?(?P<minute>[0-5]\d)
       (?:[-_.:]?(?P<second>[0-5]\d))?(?:\s?(?P<half>[AP])M)?)?(?!\d)""",
    re.VERBOSE,
)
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
    source: Source, hints: Hints, *, heading: str = "", metadata: datetime | None = None
) -> Dating:
    """From the option, else the file's own heading, name, metadata or last change."""
    written = _written(heading, hints.zone) or _written(source.path.name, hints.zone)
    key = f"{written:%Y-%m-%dT%H:%M:%S}" if written else None
    if stated := hints.options.date or written:
        return Dating(to_utc(stated, hints.zone), key)
    if metadata and _EARLIEST_METADATA_YEAR <= metadata.year <= hints.now.year + 1:
        at, assumed = to_utc(metadata, hints.zone), "from its metadata"
    elif source.modified:
        at, assumed = to_utc(source.modified, hints.zone), "when the file was last changed"
    else:
        at, assumed = hints.now, "the day of the import"
    return Dating(at.astimezone(hints.zone), key, assumed)


def _written(text: str, zone: tzinfo) -> datetime | None:
    for found in _WRITTEN.finditer(text):
        # A day alone is put at noon, which is that day in the zones around too.
        hour = int(found["hour"] or 12)
        if found["half"]:
            hour = hour % 12 + 12 * (found["half"] == "P")
        year, month, day, minute, second = (
            int(found[part] or 0) for part in ("year", "month", "day", "minute", "second")
        )
        try:
            return datetime(
                year, month, day, hour, minute, second, tzinfo=UTC if found["gmt"] else zone
            )
        except ValueError:
            continue
    return None
