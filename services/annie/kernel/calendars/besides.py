"""What the owner has on that no calendar holds: reminders, promises, and plans that were said."""

import asyncio
import re
from contextlib import suppress
from datetime import datetime, timedelta

from annie.core.dates import find_whens
from annie.core.dates.saying import coming, day_in_full
from annie.core.errors import Unavailable
from annie.core.promise_wording import described
from annie.core.wire.chat import Citation
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.search import SearchQuery
from annie.core.wire.segments import Segment, SegmentQuery
from annie.kernel.answers.evidence import citation_of
from annie.kernel.answers.facts import cited
from annie.kernel.calendars.spans import Span
from annie.kernel.intents.registry import Reply
from annie.kernel.parts import Parts
from annie.kernel.people.plans import Plan, standing_plans
from annie.kernel.queue.job import Job

_MOST = 4
_LOOKS_BACK = timedelta(days=14)
_MOST_PAGES = 3
_MOST_READ = 300
_MAY_PLAN = re.compile(
    r"day\b|tomorrow|tonight|evening|afternoon|morning|week|\d(?:st|nd|rd|th)\b|cancel|off\b",
    re.IGNORECASE,
)


async def besides(parts: Parts, span: Span, job: Job, *, with_heard: bool) -> Reply:
    """Its text is empty if there is nothing. The calendar answers even while memory is down."""
    now, zone = job.asked_at, parts.settings.zone
    lines = [
        f"Reminder {coming(one.next_at, now, zone)}: {one.text}"
        for one in await parts.book.upcoming()
        if one.next_at and span.since <= one.next_at < span.until
    ][:_MOST]
    citations: list[Citation] = []
    with suppress(Unavailable):
        is_from_today = span.since <= now < span.until and span.until - span.since >= timedelta(1)
        due = [
            one
            for one in await parts.desk.open(now)
            if one.due and one.due < span.until and (span.since <= one.due or is_from_today)
        ][:_MOST]
        lines += [described(one, now, zone) for one in due]
        citations += [cited(one.evidence[0], now, parts.settings, "owner") for one in due]
        for plan in await _heard(parts, span, job) if with_heard else []:
            if plan.said_in.id not in {one.id for one in citations}:
                source = citation_of(plan.said_in, plan.words, job, parts.settings)
                lines.append(source.model_copy(update={"quote": plan.words}).line())
                citations.append(source)
    return Reply("\n".join(f"• {line}" for line in lines), citations)


async def _heard(parts: Parts, span: Span, job: Job) -> list[Plan]:
    """From the latest speech, and from older speech that names the day."""
    context, now, zone = parts.context, job.asked_at, parts.settings.zone
    query = SegmentQuery(since=now - _LOOKS_BACK, until=now + timedelta(seconds=1), limit=1)
    total = (await context.segments(query)).total
    speech: list[Segment] = []
    for offset in range(max(total - _MOST_PAGES * MAX_PAGE, 0), total, MAX_PAGE):
        page = await context.segments(
            query.model_copy(update={"limit": MAX_PAGE, "offset": offset})
        )
        speech += (one for one in page.segments if _MAY_PLAN.search(one.text))
    sought = f"{job.message} {day_in_full(span.since)}"
    found = (await context.search(SearchQuery(q=sought, limit=20, now=now))).results
    once = {one.id: one for one in (*speech[-_MOST_READ:], *found) if one.origin != "outside"}
    plans = await asyncio.to_thread(standing_plans, once.values(), zone)
    return [one for one in plans if _falls_in(one, span)][-_MOST:]


def _falls_in(plan: Plan, span: Span) -> bool:
    zone = span.since.tzinfo
    said_at = plan.said_in.said_at.astimezone(zone)
    timed = [one for one in find_whens(plan.words, said_at) if not one.all_day]
    if not timed:  # "It's cold today" is no plan.
        last = (span.until - timedelta(seconds=1)).date()
        return plan.day != said_at.date() and span.since.date() <= plan.day <= last
    at = datetime.combine(plan.day, timed[-1].at.time(), zone)
    return span.since - timedelta(hours=span.is_moment) <= at < span.until
