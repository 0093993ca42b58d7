"""A greeting, at most three priorities, the calendar in a line, and one observation."""

from annie.core.calendars.wording import rest_of_the_day
from annie.core.dates.saying import day_in_full
from annie.core.errors import AnnieError
from annie.core.wire.calendar import CalendarQuery
from annie.core.wire.messages import Draft
from annie.core.wire.promises import PromiseQuery
from annie.worker.briefing.priorities import SOURCES
from annie.worker.briefing.weather import weather
from annie.worker.owner import greeted
from annie.worker.routines.occasion import Occasion

_MOST_PRIORITIES = 3


async def briefing(occasion: Occasion) -> list[Draft]:
    found = [priority for source in SOURCES for priority in await source(occasion)]
    chosen = sorted(found, key=lambda one: -one.urgency)[:_MOST_PRIORITIES]
    lines = [f"{number}. {one.text}" for number, one in enumerate(chosen, 1)]
    observation = await weather(occasion) or await _yesterday(occasion)
    calendar = await _calendar(occasion)
    lines = lines or ["Nothing is pressing today."]
    parts = [_greeting(occasion), *lines, calendar, observation]
    return [
        Draft(
            key=occasion.key,
            text="\n".join(filter(None, parts)),
            silent=True,
            items=[one.id for one in chosen],
            cited=[segment for one in chosen for segment in one.cited],
        )
    ]


def _greeting(occasion: Occasion) -> str:
    now = occasion.now
    hello = greeted("Good morning" if now.hour < 12 else "Hello", occasion.settings.owner)
    return f"{hello} It's {day_in_full(now)}."


async def _calendar(occasion: Occasion) -> str | None:
    try:
        today = await occasion.kernel.calendar(
            CalendarQuery(since=occasion.now, until=occasion.midnight(1))
        )
    except AnnieError:
        return None
    line = rest_of_the_day(today.events, occasion.now, occasion.settings.zone)
    names = " or ".join(f"“{name}”" for name in today.stale)
    doubt = names and f"I haven't been able to read the calendar {names} lately."
    return " ".join(filter(None, (line, doubt)))


async def _yesterday(occasion: Occasion) -> str | None:
    kept = sum(
        one.direction == "by_owner"
        and occasion.midnight(-1) <= one.changed_at < occasion.midnight()
        for one in await occasion.promises(PromiseQuery(state="kept"))
    )
    return (
        f"Yesterday you kept {'a promise' if kept == 1 else f'{kept} promises'}." if kept else None
    )
