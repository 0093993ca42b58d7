"""Promises and reminders, also for a calendar program."""

from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

from icalendar import Alarm, Event, Timezone, Todo, vRecur

from annie.cli.exporting.source import Source
from annie.cli.exporting.writers import calendar, listing
from annie.context.graph.view import View
from annie.context.promises.table import PromiseTable
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.promises import Promise, PromiseQuery
from annie.kernel.reminders.recurrence import Recurrence

_PROMISE = ("id", "what", "direction", "with", "due", "state", "said_at", "quote")
_STATUS = {"open": "NEEDS-ACTION", "kept": "COMPLETED"}
_REMINDERS = "SELECT id, text, next_at, recurrence FROM kernel.reminders ORDER BY seq"


async def write_promises(source: Source, folder: Path) -> int:
    table = PromiseTable(source.pool, source.settings.zone)
    view = View(source.pool, source.settings, source.now)
    with listing(folder / "promises", *_PROMISE) as add, calendar(folder / "promises.ics") as put:
        for offset in count(step=MAX_PAGE):
            query = PromiseQuery(state="all", limit=MAX_PAGE, offset=offset)
            if not (page := await table.page(query, view, ())).promises:
                break
            for promise in page.promises:
                add(promise.model_dump(mode="json", by_alias=True))
                put(_todo(promise, source.now))
    return page.total


async def write_reminders(source: Source, folder: Path) -> int:
    written, zones = 0, set[str]()
    with (
        listing(folder / "reminders", "id", "text", "next_at", "repeats") as add,
        calendar(folder / "reminders.ics") as put,
    ):
        async for row in source.rows("kernel.reminders", _REMINDERS):
            repeats = row["recurrence"] and Recurrence.model_validate(row["recurrence"])
            next_at = row["next_at"] and row["next_at"].astimezone(source.settings.zone)
            add(dict(row) | {"next_at": next_at, "repeats": repeats and repeats.words})
            written += 1
            if next_at and repeats and repeats.zone not in zones:
                zones.add(repeats.zone)
                put(Timezone.from_tzid(repeats.zone, first_date=repeats.start.date()))
            if next_at:
                put(_event(row["id"], row["text"], next_at, repeats, source.now))
    return written


def _todo(promise: Promise, now: datetime) -> Todo:
    todo = Todo()
    todo.add("uid", f"{promise.id}@annie")
    todo.add("dtstamp", now)
    todo.add("summary", promise.what)
    todo.add("description", promise.quote)
    todo.add("categories", [promise.direction])
    todo.add("status", _STATUS.get(promise.state, "CANCELLED"))
    if promise.due:
        todo.add("due", promise.due.date() if promise.all_day else promise.due.astimezone(UTC))
    return todo


def _event(
    reminder: str, text: str, next_at: datetime, repeats: Recurrence | None, now: datetime
) -> Event:
    event, alarm = Event(), Alarm()
    event.add("uid", f"{reminder}@annie")
    event.add("dtstamp", now)
    event.add("summary", text)
    if repeats:
        # By the rule, since `next_at` may be a snooze.
        zone = ZoneInfo(repeats.zone)
        event.add("dtstart", repeats.after(now).astimezone(zone))
        event.add("rrule", vRecur.from_ical(repeats.rule))
    else:
        event.add("dtstart", next_at.astimezone(UTC))
    alarm.add("action", "DISPLAY")
    alarm.add("description", text)
    alarm.add("trigger", timedelta())
    event.add_component(alarm)
    return event
