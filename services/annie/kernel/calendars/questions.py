"""Questions about the calendar, answered with no model."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from annie.core.wire.calendar import Calendar
from annie.core.wire.fields import Origin
from annie.kernel.calendars import loose, naming, phrases, relating, wording
from annie.kernel.calendars.agenda import Agenda
from annie.kernel.calendars.asked import Question
from annie.kernel.calendars.besides import besides
from annie.kernel.calendars.changes.choosing import called_so, named
from annie.kernel.conversation.turns import last_exchange
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.parts import Parts
from annie.kernel.people.outline import outline
from annie.kernel.queue.job import Job

_FROM_THE_CALENDAR = re.compile(r"(?:In|Nothing is in) (?:your|the family's) calendar ")
_A_CALENDAR = re.compile(r"(?i)\b(?:my|our|the) ([\w'’]+) calendar\b")

_Answerer = Callable[[Question], Awaitable[Reply | None]]


def calendar_intents(parts: Parts, refresh: Callable[[], Awaitable[object]]) -> list[Intent]:
    owners, familys = parts.agenda, Agenda(parts.settings, parts.pool, for_family=True)

    async def handle(answer: _Answerer, said: dict[str, str], job: Job) -> Reply | None:
        agenda, now = owners if job.origin == "owner" else familys, job.asked_at
        if not await agenda.is_connected():
            return None
        reply = await answer(Question(parts, agenda, said, job, now.astimezone(agenda.zone)))
        if reply is None:
            return None
        stale = wording.staleness(await agenda.stale(now), now, agenda.zone)
        return replace(reply, text=f"{reply.text}\n{stale}".strip())

    async def read_again(_asked: Question) -> Reply:
        failed = await refresh()
        return Reply("I couldn't read them all just now." if failed else "I have read them again.")

    both: tuple[Origin, ...] = ("owner", "family")
    table: list[tuple[str, Sequence[str], _Answerer, tuple[Origin, ...]]] = [
        ("next", phrases.NEXT, naming.next_one, ("owner",)),
        ("on", phrases.ON, _what_is_on, both),
        ("was_on", phrases.WAS_ON, partial(_what_is_on, is_past=True), both),
        ("clashes", phrases.CLASHES, relating.clashes, ("owner",)),
        ("beside", phrases.BESIDE, _beside, both),
        ("free", phrases.FREE, _free, ("owner",)),
        ("day_starts", phrases.DAY_STARTS, partial(_edge, "first"), ("owner",)),
        ("day_ends", phrases.DAY_ENDS, partial(_edge, "last"), ("owner",)),
        ("when", phrases.WHEN, naming.when_it_is, both),
        ("where", phrases.WHERE, naming.where_it_is, both),
        ("eating", phrases.EATING, naming.where_they_eat, both),
        ("who", phrases.WHO, naming.who_is_coming, ("owner",)),
        ("company", phrases.COMPANY, naming.company, ("owner",)),
        ("calendars", phrases.WHICH, _which, ("owner",)),
        ("refresh", phrases.REFRESH, read_again, ("owner",)),
        ("loose", loose.PHRASES, _loosely, both),
        ("follow_up", phrases.FOLLOW_UP, _follow_up, both),
    ]
    return [
        Intent(f"agenda_{name}", patterns, partial(handle, answer), origins)
        for name, patterns, answer, origins in table
    ]


async def _what_is_on(asked: Question, *, is_past: bool = False) -> Reply | None:
    job, parts = asked.job, asked.parts
    is_of_today = re.search(r"(?i)\b(?:on|have|got|left|day)\b", job.message)
    span = asked.span("today" if is_of_today else "the week ahead", is_past=is_past)
    if span is None:
        return None
    if span.said == "now" and job.origin == "owner":
        return await _free(asked)
    events = await asked.agenda.between(span.since, span.until)
    if chosen := await _calendars_named(asked):
        events = [one for one in events if one.calendar_id in {its.id for its in chosen}]
        name = chosen[0].name if len(chosen) == 1 else chosen[0].account
        span = replace(span, said=f"“{name}” {span.said}")
        whose, rest = "your", Reply("")
    elif job.origin == "owner":
        whose, rest = "your", await besides(parts, span, job, with_heard=not events)
    else:
        days = ((span.until - timedelta(seconds=1)).date() - span.since.date()).days + 1
        heard = await outline(parts.context, parts.settings, job, span.since.date(), days)
        whose, rest = "the family's", heard or Reply("")
    heading = f"In {whose} calendar {span.said}:"
    heading = heading if events else f"Nothing is in {whose} calendar {span.said}."
    return _with(wording.numbered(heading, events, span, asked.now, asked.agenda.zone), rest)


async def _calendars_named(asked: Question) -> list[Calendar]:
    found = _A_CALENDAR.search(asked.job.message) if asked.job.origin == "owner" else None
    return called_so(found[1], await asked.agenda.calendars()) if found else []


async def _beside(asked: Question) -> Reply | None:
    """What follows "after" may be an event or a time."""
    return await relating.beside(asked) or await _what_is_on(asked)


async def _edge(which: str, asked: Question) -> Reply | None:
    """When a day starts or ends."""
    if not ((span := asked.span("today")) and span.day):
        return None
    events = await asked.agenda.between(span.since, span.until)
    reply = wording.edge(which, span, events, asked.now, asked.agenda.zone)
    return reply or await _what_is_on(replace(asked, said={"when": f"{span.day}"}))


async def _which(asked: Question) -> Reply:
    every = await asked.agenda.calendars()
    lines = (f"• {named(one)}" + ", read-only" * (not one.writable) for one in every)
    return Reply("\n".join(["I read these calendars:", *lines]) if every else "None yet.")


async def _loosely(asked: Question) -> Reply | None:
    when = loose.time_asked(asked.job.message, asked.now)
    return await _what_is_on(replace(asked, said={"when": when})) if when else None


async def _follow_up(asked: Question) -> Reply | None:
    if asked.span() is None:
        return None
    _, replied = await last_exchange(asked.parts.pool, asked.job.session)
    if edge := re.match(r"The (first|last) thing in your calendar ", replied):
        return await _edge(edge[1], asked)
    if replied.startswith("Your calendar "):
        return await _free(asked)
    return await _what_is_on(asked) if _FROM_THE_CALENDAR.match(replied) else None


async def _free(asked: Question) -> Reply | None:
    is_open = re.search(r"(?i)\bwhen\b|calendar", asked.job.message)
    if (span := asked.span("the rest of today" if is_open else "now")) is None:
        return None
    if not span.is_moment and span.since < asked.now < span.until:
        span = replace(span, since=asked.now)
    events = await asked.agenda.between(span.since, span.until)
    rest = await besides(asked.parts, span, asked.job, with_heard=not events)
    return _with(wording.freedom(span, events, asked.now, asked.agenda.zone), rest)


def _with(reply: Reply, rest: Reply) -> Reply:
    if not rest.text:
        return reply
    text = f"{reply.text}\nOutside the calendar:\n{rest.text}"
    return replace(reply, text=text, citations=rest.citations)
