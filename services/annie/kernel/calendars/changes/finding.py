"""Which coming event the owner means: "the dentist", "my 3 o'clock", "tomorrow's standup"."""

import re
from datetime import datetime, timedelta

from annie.core.dates import find_when, without_when
from annie.core.dates.times import Clock
from annie.core.dates.walls import midnight
from annie.core.wire.calendar import CalendarEvent
from annie.kernel.calendars.agenda import Agenda
from annie.kernel.calendars.changes.ranges import clock_in
from annie.kernel.calendars.copies import YEAR
from annie.kernel.calendars.finding import named_events, stems_of

_HALF_A_DAY = timedelta(hours=12)
_PART_OF_A_DAY = timedelta(hours=3)
_NEAR = timedelta(days=2)
_ANY_EVENT = re.compile(r"\b(?:meeting|appointment|appt|event|call|thing|one|slot)\b", re.I)
_THE_NEXT = re.compile(r"(?i)(?:my|our|the) next (?:meeting|event)")
_BARE_HOUR = re.compile(r"(?i)\b(?:my|the|our|from|(?<=day ))\s?(?=\d\d?(?:\.\d\d)?(?: |$))")


async def events_meant(
    agenda: Agenda, words: str, now: datetime, to: str = ""
) -> list[CalendarEvent]:
    """Of each series, only one: the next, unless `to` is a time on a day that has its own."""
    words = re.sub(r"(?i)(?<=\w)['’]s\b|\bthing\b", "", words)
    found = await named_events(agenda, words, now, now + YEAR, is_event=True)
    if not found or find_when(words, now) or _THE_NEXT.fullmatch(words):
        found = await _by_time(agenda, _BARE_HOUR.sub("at ", words), now) or found
    firsts = {(one.calendar_id, one.uid): one for one in reversed(found)}
    goal = find_when(re.sub(r"^(?=\d\d? (?:on|tom|this|next|\w+day))", "at ", to), now)
    if goal and goal.names_day and not goal.all_day:
        firsts |= {(e.calendar_id, e.uid): e for e in found if e.start.date() == goal.at.date()}
    ordered = [one for one in found if firsts[one.calendar_id, one.uid] is one]
    whole = [one for one in ordered if stems_of(one.title) == stems_of(words)]
    return ordered[:1] if re.search(r"(?i)\bnext\b(?! \w+day)", words) else whole or ordered


async def events_named(agenda: Agenda, words: str, now: datetime) -> list[CalendarEvent]:
    """For words that may mean no event at all: a day, or a guest's name, is then not enough."""
    if is_only_a_time(words, now):
        return []
    events, stems = await events_meant(agenda, words, now), _stems_but_time(words, now)
    if re.search(r"(?i)\b(?:today|tonight)\b", words):
        events = [one for one in events if one.start.date() <= now.date()]
    if not stems or _ANY_EVENT.search(words):
        return events
    return [e for e in events if any(w.startswith(tuple(stems)) for w in stems_of(e.title))]


def is_only_a_time(words: str, now: datetime) -> bool:
    """As "Friday" and "3 o'clock" are, but not "my 3 o'clock"."""
    is_an_event = re.match(r"(?i)(?:my|our|the) ", words) and clock_in(words)
    return not (is_an_event or _stems_but_time(words, now))


def _stems_but_time(words: str, now: datetime) -> list[str]:
    words = re.sub(r"(?<=\w)['’]s\b", "", words)
    when = find_when(words, now)
    meals = re.findall(r"breakfast|lunch|dinner|supper", words.lower())  # Times, but events too.
    return [*stems_of(without_when(words, when) if when else words), *meals]


async def _by_time(agenda: Agenda, words: str, now: datetime) -> list[CalendarEvent]:
    when = find_when(words, midnight(now))
    rest = without_when(words, when) if when else words
    since, until = now, now + _NEAR
    if when and when.names_day:
        day = midnight(when.at)
        since, until = max(now, day), day + timedelta(days=1)
    if stems_of(_ANY_EVENT.sub("", rest)):
        events = await named_events(agenda, rest, since, until, is_event=True)
    elif when or re.search(r"(?i)\bnext\b", words):
        events = [one for one in await agenda.between(since, until) if not one.all_day]
        events = [one for one in events if when or one.start > now]
    else:
        return []
    if clock := clock_in(words):
        events = [one for one in events if _starts_at(one, clock)]
        return [one for one in events if one.start.date() == events[0].start.date()]
    if when and when.roughly:
        return [one for one in events if abs(one.start - when.at) <= _PART_OF_A_DAY]
    return events


def _starts_at(event: CalendarEvent, clock: Clock) -> bool:
    start = timedelta(hours=event.start.hour, minutes=event.start.minute)
    return clock.since_midnight == (start % _HALF_A_DAY if clock.either_half else start)
