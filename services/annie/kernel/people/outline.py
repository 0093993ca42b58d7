"""The family's week by day, from what they may see and that names a day."""

import asyncio
import re
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from annie.core.clients import ContextClient
from annie.core.dates.saying import day_in_full
from annie.core.settings import Settings
from annie.core.wire.chat import Citation
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.promises import PromiseQuery
from annie.core.wire.segments import SegmentQuery
from annie.core.words import capital, shortened
from annie.kernel.answers.evidence import citation_of
from annie.kernel.intents.registry import Reply
from annie.kernel.people.plans import Plan, standing_plans
from annie.kernel.queue.job import Job

_LOOKS_BACK = timedelta(days=14)
_MOST_A_DAY = 4
_LONGEST_LINE = 160
# Under its day's heading, "tomorrow" would mislead.
_TOMORROW = re.compile(
    r"(?i),? ?\b(?:(?:to|from|until|for) )?(?:the day after )?tomorrow\b(?!['’])"
)


@dataclass(frozen=True)
class _Entry:
    day: date
    line: str
    source: Citation


async def outline(
    context: ContextClient, settings: Settings, job: Job, first: date, days: int
) -> Reply | None:
    query = PromiseQuery(state="all", scope="family", now=job.asked_at, limit=MAX_PAGE)
    promises = {
        one.segment: one
        for one in (await context.promises(query)).promises
        if one.state != "dismissed"
    }
    # A promise knows whether it has been moved or kept.
    lately = SegmentQuery(since=job.asked_at - _LOOKS_BACK, scope="family")
    speech = [one for one in await context.all_segments(lately) if one.id not in promises]
    plans = await asyncio.to_thread(standing_plans, speech, settings.zone)
    entries = [_entry(plan, settings, job) for plan in plans]
    for promise in promises.values():
        if promise.state == "open" and promise.due:
            source = citation_of(await context.segment(promise.segment), "", job, settings)
            day = promise.due.astimezone(settings.zone).date()
            entries.append(_Entry(day, _line(promise.what, source), source))
    within = [entry for entry in entries if 0 <= (entry.day - first).days < days]
    return _by_day(within, job.asked_at.astimezone(settings.zone).date()) if within else None


def _entry(plan: Plan, settings: Settings, job: Job) -> _Entry:
    source = citation_of(plan.said_in, "", job, settings)
    return _Entry(plan.day, _line(_TOMORROW.sub("", plan.words), source), source)


def _line(words: str, source: Citation) -> str:
    words = capital(shortened(words, _LONGEST_LINE).strip(" ,.!"))
    who = source.attribution.rpartition(", ")[0]
    return f"• {words} ({who})" if who != "Someone" else f"• {words}"


def _by_day(entries: list[_Entry], today: date) -> Reply:
    lines: list[str] = []
    sources: dict[str, Citation] = {}
    for day, together in groupby(sorted(entries, key=lambda one: one.day), lambda one: one.day):
        latest = list({entry.line: entry for entry in together}.values())[-_MOST_A_DAY:]
        lines += ["Today" if day == today else day_in_full(day)]
        lines += [entry.line for entry in latest]
        sources |= {entry.source.id: entry.source for entry in latest}
    return Reply("\n".join(lines), list(sources.values()))
