"""The owner's likely routine: when they are about, their habits, and their calendar."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from annie.core.ids import derived_id
from annie.core.wire.calendar import CalendarQuery
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.habits import HabitQuery
from annie.core.wire.segments import Conversation, ConversationQuery
from annie.core.wire.temper import Stir
from annie.worker.cycle.picture import Percept
from annie.worker.cycle.tact import called
from annie.worker.habits.reminding import is_its_time
from annie.worker.routines.occasion import Occasion

_DAYS_LEARNT_FROM = 14
_FEWEST_DAYS = 5
_SELDOM = 0.2
_ABOUT_THEN = timedelta(hours=2)
_SOON = timedelta(hours=2)


async def whereabouts(occasion: Occasion) -> list[Percept]:
    since, until = occasion.midnight(-_DAYS_LEARNT_FROM), occasion.midnight()
    query = ConversationQuery(since=since, until=until, limit=MAX_PAGE)
    share = share_about((await occasion.context.conversations(query)).conversations, occasion.now)
    if share is None:
        return []
    how = "seldom" if share < _SELDOM else "often"
    note = f"{called(occasion)} is {how} heard around this hour."
    return [Percept("routine", note, is_away=share < _SELDOM)]


def share_about(conversations: Sequence[Conversation], now: datetime) -> float | None:
    """Of the days with any talk, those with some around this hour. None if there are too few."""
    days, about = set(), set()
    for one in conversations:
        days.add(day := one.started_at.astimezone(now.tzinfo).date())
        if (
            one.started_at - _ABOUT_THEN
            <= datetime.combine(day, now.timetz())
            <= (one.ended_at + _ABOUT_THEN)
        ):
            about.add(day)
    return len(about) / len(days) if len(days) >= _FEWEST_DAYS else None


async def habits(occasion: Occasion) -> list[Percept]:
    """One that the owner has only let her observe is left alone."""
    now, name = occasion.now, called(occasion)
    return [
        Percept(
            "routine",
            (note := f"It is about the time that {name} likes to {habit.activity}."),
            key=derived_id("habit", habit.id, now.date()),
            thought=f"{note} I wonder whether today suits.",
            weight=0.2,
            stir=Stir(warmth=0.03),
            segments=[one.segment for one in habit.occurrences[-5:]],
        )
        for habit in (await occasion.context.habits(HabitQuery(now=now))).habits
        if habit.consent != "observe" and is_its_time(habit, now)
    ]


async def calendar(occasion: Occasion) -> list[Percept]:
    """Titles stay in the calendar: a copy in a thought would outlive its account."""
    now = occasion.now
    found = await occasion.kernel.calendar(CalendarQuery(since=now, until=now + _SOON))
    return [
        Percept(
            "routine",
            (note := f"{called(occasion)} has something in the calendar at {event.start:%H:%M}."),
            key=derived_id("event", event.id, event.start.timestamp()),
            thought=f"{note} I hope it goes well.",
            weight=0.2,
            stir=Stir(energy=0.05),
        )
        for event in found.events
        if event.busy and not event.all_day and event.start >= now
    ]
