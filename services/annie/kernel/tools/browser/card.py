"""What the owner is shown before something is submitted."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.core.dates import When, find_when
from annie.core.dates.saying import day_in_full
from annie.core.wire.promises import Promise
from annie.kernel.calendars.agenda import Agenda
from annie.kernel.promises.references import best_described
from annie.kernel.reminders.book import ReminderBook
from annie.kernel.tools.browser.requests import Field, Request

_MOST_CLASHES = 3
_NEAR = timedelta(minutes=90)
_DAY_LONG = timedelta(days=1)
_ERRAND = re.compile(
    r"\b(?:(?:re)?book|reserv|order|schedul|register|renew|sign \w* ?up|enrol|buy|appointment)\w*",
    re.IGNORECASE,
)
_UNDOING = re.compile(r"\b(?:cancel|call off|refund)", re.IGNORECASE)
_DAY = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")
_TIME = re.compile(r"(?<![\d:+])\d\d?:\d\d(?: ?[ap]m)?", re.IGNORECASE)
_ABOUT_TIME = re.compile(r"date|day|time|when|slot|start", re.IGNORECASE)


@dataclass(frozen=True)
class Commitment:
    what: str
    at: datetime
    until: datetime | None = None
    """Of an event in the calendar."""

    def clashes_with(self, when: When) -> bool:
        if when.all_day:
            since, until = when.at.replace(hour=0, minute=0, second=0), when.at
            return self.at <= until and (self.at >= since or (self.until or self.at) > since)
        if self.until:
            return self.at - _NEAR < when.at < self.until
        return abs(self.at - when.at) <= _NEAR

    def said(self, now: datetime) -> str:
        at, until = self.at.astimezone(now.tzinfo), self.until and self.until.astimezone(now.tzinfo)
        if until is None or until == at:
            return f"at {at:%H:%M}"
        if until - at < _DAY_LONG:
            return f"from {at:%H:%M} to {until:%H:%M}"
        return f"until {day_in_full(until - timedelta.resolution)}"


async def commitments(
    book: ReminderBook, promises: Sequence[Promise], agenda: Agenda, when: When | None
) -> list[Commitment]:
    """All that she knows the owner has on at a set time, with the busy events around `when`."""
    reminders = await book.upcoming()
    events = await agenda.between(when.at - _DAY_LONG, when.at + _NEAR) if when else []
    return [
        *(Commitment(one.title, one.start, one.end) for one in events if one.busy),
        *(Commitment(one.text, one.next_at) for one in reminders if one.next_at),
        *(Commitment(one.what, one.due) for one in promises if one.due and not one.all_day),
    ]


def sent_lines(request: Request) -> list[str]:
    fields = (f"{_shown(name)[1:-1]}: {_shown(value)}" for name, value in request.fields)
    return [f"{request.method} {request.address}", *fields]


def typed_lines(request: Request, typed: Sequence[str]) -> list[str]:
    """Once it may send, the page could send these too."""
    sent = " ".join(value for _, value in request.fields)
    unseen = [text for text in dict.fromkeys(typed) if text not in sent]
    return [f"The page was also given: {', '.join(map(_shown, unseen))}"] if unseen else []


def cost_line(prices: Sequence[str]) -> str:
    return (
        f"Cost, as the page says: {'; '.join(map(_shown, prices))}"
        if prices
        else "No cost is shown."
    )


def time_lines(
    fields: Sequence[Field], asked: When | None, known: Sequence[Commitment], now: datetime
) -> list[str]:
    """`now` is in the owner's zone, which the site is taken to share."""
    sent = when_in(fields, now)
    if (when := sent or asked) is None:
        return []
    lines = [f"It is for {_said(when)}."] if sent else []
    if sent and asked and _differ(sent, asked):
        lines.append(f"Careful: you asked for {_said(asked)}.")
    clashes = [
        f"Clash: {_shown(one.what)} {one.said(now)}." for one in known if one.clashes_with(when)
    ]
    return lines + (clashes[:_MOST_CLASHES] or ["Nothing that I know of clashes with it."])


def promise_behind(request: str, title: str, promises: Sequence[Promise]) -> Promise | None:
    """The owner's one open promise to do this very errand. `title` is the page's."""
    errands = {
        one.id: one
        for one in promises
        if one.direction == "by_owner"
        and _ERRAND.search(one.what)
        and bool(_UNDOING.search(one.what)) == bool(_UNDOING.search(request))
    }
    texts = {key: _ERRAND.sub("", one.what) for key, one in errands.items()}
    return errands.get(best_described(f"{request} {title}", texts) or "")


def when_in(fields: Sequence[Field], now: datetime) -> When | None:
    values = " ".join(value for name, value in fields if not re.search("birth|dob", name.lower()))
    for day in _DAY.findall(values):
        with suppress(ValueError):
            date, time = datetime.fromisoformat(day), _TIME.search(values)
            at = f" at {time[0]}" if time else ""
            return find_when(f"on {date.day} {date:%B %Y}{at}", now)
    when = find_when(" ".join(v for name, v in fields if _ABOUT_TIME.search(name))[:200], now)
    return when if when and when.names_day else None


def _differ(sent: When, asked: When) -> bool:
    is_exact = not (sent.all_day or asked.all_day or asked.roughly)
    return (asked.names_day and sent.at.date() != asked.at.date()) or (
        is_exact and sent.at.time() != asked.at.time()
    )


def _said(when: When) -> str:
    return day_in_full(when.at) + f" at {when.at:%H:%M}" * (not when.all_day)


def _shown(text: str) -> str:
    """In full, and on one line."""
    quoted = json.dumps(text, ensure_ascii=False)
    return quoted if quoted.isprintable() else json.dumps(text)
