"""The copy that is kept of each calendar: its entries, and their occurrences around today."""

import asyncio
import re
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from annie.core.database import Connection, Pool, transaction
from annie.core.ids import derived_id
from annie.core.wire.calendar import CalendarEvent
from annie.core.words import folded_text

YEAR = timedelta(days=370)
"""Occurrences are always ready for this long before and after today."""
_SPARE = timedelta(days=30)
MOST_OCCURRENCES = 100_000
_MOST_SECONDS = 300
_MANY_A_DAY = re.compile(r"(?:FREQ=|BY)(?:HOUR|MINUTE|SECOND)", re.IGNORECASE)
_TOO_MUCH = "Some events were left out, because the calendar holds too many repeats."


@dataclass(frozen=True)
class Copy:
    """A row of `calendars`."""

    id: str
    account: str
    url: str
    name: str
    writable: bool
    is_free: bool
    tag: Any
    own: list[str]
    zone: str
    since: datetime
    until: datetime
    checked_at: datetime

    def reads_like(self, other: "Copy") -> bool:
        """Whether the same entries give the same occurrences in both."""
        basis = ("name", "is_free", "own", "zone", "since", "until")
        return all(getattr(self, name) == getattr(other, name) for name in basis)


@dataclass(frozen=True)
class Entry:
    key: str
    etag: str
    text: str


@dataclass
class Reading:
    events: list[CalendarEvent] = field(default_factory=list)
    first_at: datetime | None = None
    last_at: datetime | None = None
    fault: str | None = None


def window(now: datetime, old: Copy | None) -> tuple[datetime, datetime]:
    if old and old.since <= now - YEAR and now + YEAR <= old.until:
        return old.since, old.until
    return now - YEAR, now + YEAR + _SPARE


def read_entry(text: str, copy: Copy, zone: ZoneInfo, since: datetime, until: datetime) -> Reading:
    from annie.core.calendars.series import Series, Viewpoint  # Slow to import.
    from annie.core.calendars.splitting import NotACalendar, split

    try:
        texts = split(text).texts
    except NotACalendar:
        return Reading(fault="An entry was left out, because it is not iCalendar text.")
    view = Viewpoint(zone, copy.name, copy.id, copy.own, copy.is_free)
    series = [Series(uid, one, view) for uid, one in texts.items()]
    events = [event for one in series for event in one.between(since, until)]
    spans = [span for one in series if (span := one.span())]
    lasts = [last for _, last in spans if last]
    return Reading(
        events,
        min((first for first, _ in spans), default=None),
        max(lasts) if lasts and len(lasts) == len(spans) else None,
        next((one.fault for one in series if one.fault), None),
    )


def words_of(event: CalendarEvent) -> str:
    people = [one for one in (event.organiser, *event.attendees) if one and not one.is_owner]
    said = [event.title, event.place or "", *(one.name or "" for one in people)]
    return f" {folded_text(' '.join(said))} "


class Copies:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool

    async def all(self) -> list[Copy]:
        rows = await self._pool.fetch("SELECT * FROM calendars ORDER BY account, name, id")
        return [Copy(**row) for row in rows]

    async def etags(self, calendar: str) -> dict[str, str]:
        query = "SELECT key, etag FROM calendar_entries WHERE calendar = $1"
        return {row["key"]: row["etag"] for row in await self._pool.fetch(query, calendar)}

    async def entries(self, calendar: str, keys: Collection[str]) -> list[Entry]:
        query = "SELECT key, etag, text FROM calendar_entries WHERE calendar = $1 AND key = ANY($2)"
        return [Entry(*row) for row in await self._pool.fetch(query, calendar, [*keys])]

    async def save(
        self, copy: Copy, changed: Sequence[Entry], keys: Collection[str] | None
    ) -> None:
        """`keys` are those of all its entries, or None if none has gone."""
        entries, events = await asyncio.to_thread(_rows, copy, changed) if changed else ([], [])
        async with transaction(self._pool) as connection:
            await _put(connection, asdict(copy))
            if keys is None:
                return
            await connection.execute(
                "DELETE FROM calendar_entries WHERE calendar = $1 "
                "AND key NOT IN (SELECT unnest($2::text[]))",
                *(copy.id, [*set(keys) - {one.key for one in changed}]),
            )
            await connection.executemany(
                "INSERT INTO calendar_entries VALUES ($1, $2, $3, $4, $5, $6, $7, $8)", entries
            )
            await connection.executemany(
                "INSERT INTO calendar_events VALUES ($1, $2, $3, tstzrange($4, $5, '[]'), $6, "
                "$7::text::jsonb) ON CONFLICT DO NOTHING",
                events,
            )

    async def keep_only(self, account: str, calendars: Iterable[str]) -> None:
        await self._pool.execute(
            "DELETE FROM calendars WHERE account = $1 AND id <> ALL($2)", account, [*calendars]
        )


async def _put(connection: Connection, row: Mapping[str, object]) -> None:
    names, places = ", ".join(row), ", ".join(f"${n}" for n in range(1, len(row) + 1))
    await connection.execute(
        f"INSERT INTO calendars ({names}) VALUES ({places}) "
        f"ON CONFLICT (id) DO UPDATE SET ({names}) = ({places})",
        *row.values(),
    )


def _may_be_many(entry: Entry) -> bool:
    """Such are read last, so that they crowd out only each other."""
    return bool(_MANY_A_DAY.search(entry.text))


def _rows(copy: Copy, changed: Sequence[Entry]) -> tuple[list[Any], list[Any]]:
    entries, events, zone = [], list[Any](), ZoneInfo(copy.zone)
    deadline = time.thread_time() + _MOST_SECONDS
    for entry in sorted(changed, key=_may_be_many):
        key = derived_id(copy.id, entry.key)
        if len(events) < MOST_OCCURRENCES and time.thread_time() < deadline:
            read = read_entry(entry.text, copy, zone, copy.since, copy.until)
        else:
            read = Reading(fault=_TOO_MUCH)
        facts = read.first_at, read.last_at, read.fault
        entries.append((key, copy.id, entry.key, entry.etag, entry.text, *facts))
        events += (
            (one.id, key, copy.id, one.start, one.end, words_of(one), one.model_dump_json())
            for one in read.events
        )
    return entries, events
