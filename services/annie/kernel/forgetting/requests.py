"""What the owner means by "forget …"."""

import re
from datetime import timedelta

from annie.core.clients import ContextClient
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.ids import segment_of
from annie.core.wire.entities import EntityQuery
from annie.core.wire.forgetting import Forget, Forgetting
from annie.core.wire.search import SearchQuery
from annie.core.wire.segments import ConversationQuery
from annie.core.words import folded_words, telling_words
from annie.kernel.conversation.turns import last_reply
from annie.kernel.inbox.forgetting import save_called
from annie.kernel.queue.job import Job

_THAT = re.compile(r"(?:that|this|what (?:i|you) just (?:said|told \w+))", re.I)
_CONVERSATION = re.compile(r"(?:th(?:e|at)|my|our) (?:last|latest|previous) conversation", re.I)
_IMPORT = re.compile(r"(?:the )?(?:import|file)(?: of| called| named)? [\"“']?(.+?)[\"”']?", re.I)
_LEAD = re.compile(
    r"(?:(?:everything|all|anything|what)(?: that)?(?: (?:i|you|we|was|has been) "
    r"(?:said|heard|know|told you|talked))? ?)?(?:(?:about|from|of) )?(?:that )?",
    re.I,
)
_SEARCHED = 100
_LIKELY = 0.5
_INSTANT = timedelta(microseconds=1)


async def meant(
    words: str, job: Job, context: ContextClient, pool: Pool
) -> tuple[Forget, Forgetting] | None:
    """The order, fixed so that it means the same when it is confirmed, and what it would forget."""
    subject = _LEAD.sub("", words, count=1)
    if _THAT.fullmatch(words):
        order = await _just_said(job, context, pool)
    elif _CONVERSATION.fullmatch(subject):
        latest = await context.conversations(ConversationQuery(limit=1))
        order = next((Forget(conversation=one.id) for one in latest.conversations), None)
    elif file := _IMPORT.fullmatch(subject):
        order = Forget(source=file[1])
    elif not telling_words(subject):
        order = None
    else:
        order = (
            await _period(subject, job, context)
            or await save_called(subject, pool)
            or await _person(subject, words, context)
            or await _topic(subject, job, context)
            or await _reminder(subject, pool)
        )
    return (order, await context.forget(order)) if order else None


async def _just_said(job: Job, context: ContextClient, pool: Pool) -> Forget | None:
    """What the owner has just told her, or what she has just quoted, or else asked of her."""
    if not (last := await last_reply(pool, job.session)):
        return None
    for segment in (segment_of(last.task_id or ""), *last.cited[:1]):
        if (await context.forget(order := Forget(segments=[segment]))).segments:
            return order
    asked_in = "SELECT asked_in[1] FROM reminders WHERE ARRAY[id] = $1"
    return await _message(await pool.fetchval(asked_in, last.items) or last.task_id, pool)


async def _reminder(subject: str, pool: Pool) -> Forget | None:
    """The latest that has every telling word."""
    telling = telling_words(subject) - {"reminder"}
    rows = await pool.fetch("SELECT text, asked_in[1] FROM reminders ORDER BY seq DESC")
    tasks = (task for text, task in rows if telling and telling <= set(folded_words(text)))
    return await _message(next(tasks, None), pool)


async def _message(task_id: str | None, pool: Pool) -> Forget | None:
    """A command or a question is no segment, so it is forgotten as the instant of its sending."""
    at = await pool.fetchval("SELECT at FROM turns WHERE task_id = $1 AND role = 'user'", task_id)
    return Forget(since=at, until=at + _INSTANT) if at else None


async def _period(subject: str, job: Job, context: ContextClient) -> Forget | None:
    try:
        span = await context.forget(Forget(period=subject, now=job.asked_at))
    except Refused:
        return None
    return Forget(since=span.since, until=span.until)


async def _person(subject: str, words: str, context: ContextClient) -> Forget | None:
    if re.match(r"what (?:i|we) ", words, re.I):
        return None  # "What I said about Mira" is not all of Mira.
    known = await context.entities(EntityQuery(called=subject, type="person"))
    return Forget(person=subject) if known.entities or subject.istitle() else None


async def _topic(subject: str, job: Job, context: ContextClient) -> Forget | None:
    """All that has every telling word, or else the one that is likely meant."""
    query = SearchQuery(q=subject, limit=_SEARCHED, now=job.asked_at)
    found = (await context.search(query)).results
    telling = telling_words(subject)
    chosen = [one for one in found if telling <= set(folded_words(one.text))] or [
        one for one in found[:1] if one.confidence >= _LIKELY
    ]
    return Forget(segments=[one.id for one in chosen]) if chosen else None
