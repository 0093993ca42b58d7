"""Forgetting in words. She first says what would go, and nothing goes until the owner agrees."""

import re
from datetime import timedelta
from typing import LiteralString

from asyncpg import Record

from annie.core.clients import ContextClient, fields
from annie.core.database import Pool
from annie.core.dates.saying import when
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.forgetting import Forget, Forgetting
from annie.kernel.answers.evidence import citation_of
from annie.kernel.conversation.turns import asked_between, last_reply
from annie.kernel.forgetting.requests import meant
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.queue.job import Job

_OFFER_LASTS = timedelta(minutes=10)
_OBJECT = re.compile(r"\b(?:forget|erase)\s+(.+?)(?:,?\s+please)?[\s.!?]*$", re.I | re.S)
ASKS = "This can't be undone. Say “yes” to go ahead."
DECLINED = "All right. I've forgotten nothing."
YES = r"(?:yes|confirm(?:ed)?)(?: please)?(?: (?P<verb>forget|erase)(?: \w+){0,2}| do it)?"
NO = r"no(?: .*)?|cancel|stop|don't|keep it|never ?mind|forget (?:about )?(?P<it>it)"
_NOT_FOUND = (
    "I found nothing like that to forget. You can name a subject, a person, a time such as "
    "“the last 10 minutes”, “the last conversation” or “the import chat.txt”."
)


def forgetting_intents(settings: Settings, context: ContextClient, pool: Pool) -> list[Intent]:
    async def offer(_said: dict[str, str], job: Job) -> Reply | None:
        if not (words := _OBJECT.search(job.message)):
            return None
        try:
            found = await meant(words[1], job, context, pool)
        except Refused as refusal:
            return Reply(f"I can't forget that: {str(refusal).partition(': ')[2] or refusal}")
        preview = found and (
            _preview(found[1], job, settings) or await _of_messages(found[0], job, settings, pool)
        )
        if not (found and preview):
            return Reply(_NOT_FOUND)
        await pool.execute(
            "INSERT INTO forget_offers VALUES ($1, $2, $3, $4) ON CONFLICT (session) "
            "WHERE NOT is_confirmed DO UPDATE SET task_id = $2, forget = $3, at = $4",
            *(job.session, job.task_id, fields(found[0]), job.created_at),
        )
        return preview

    async def offered(job: Job) -> Forget | None:
        offer = await open_offer(pool, "forget_offers", job)
        return Forget.model_validate(offer["forget"]) if offer else None

    async def confirm(said: dict[str, str], job: Job) -> str | None:
        if "?" in job.message or not (order := await offered(job)):
            return "Nothing is waiting to be forgotten." if said["verb"] else None
        await pool.execute(
            "UPDATE forget_offers SET is_confirmed = true WHERE session = $1", job.session
        )
        count = (await context.forget(order.model_copy(update={"confirm": True}))).segments
        what = _amount(count) if count else "what you asked me"
        return f"Forgotten: {what}, and all that I had made of it."

    async def decline(said: dict[str, str], job: Job) -> str | None:
        if await offered(job):
            return DECLINED
        return "All right. To erase what you just said, say “forget that”." if said["it"] else None

    return [
        Intent("forget_confirm", [YES], confirm),
        Intent("forget_decline", [NO], decline),
        Intent("forget", [r"(?:forget|erase) (?!(?:about )?it$|to ).+"], offer),
    ]


async def open_offer(pool: Pool, table: LiteralString, job: Job) -> Record | None:
    """Only if it was her last word: a "yes" to anything else must never erase."""
    last = await last_reply(pool, job.session)
    return await pool.fetchrow(
        f"SELECT * FROM {table} WHERE session = $1 AND task_id = $2 AND at > $3",
        *(job.session, last and last.task_id, job.created_at - _OFFER_LASTS),
    )


def _preview(would: Forgetting, job: Job, settings: Settings) -> Reply | None:
    if not would.segments:
        return None
    citations = [citation_of(segment, "", job, settings) for segment in would.sample]
    heading = f"I would forget {_amount(would.segments)}"
    if would.since and would.segments > len(citations):
        heading += f", starting {when(would.since, job.asked_at, settings.zone)}. The last are"
    lines = [citation.line() for citation in citations]
    return Reply("\n".join([f"{heading}:", *lines, ASKS]), citations)


async def _of_messages(order: Forget, job: Job, settings: Settings, pool: Pool) -> Reply | None:
    """For a span with only questions and commands. To quote them would make another copy."""
    if not (order.since and order.until and await asked_between(pool, order.since, order.until)):
        return None
    at = when(order.since, job.asked_at, settings.zone)
    at = f" {at}" if order.until - order.since < timedelta(seconds=1) else f", starting {at}"
    return Reply(f"I would forget what you asked me{at}, and any reminder that it set.\n{ASKS}")


def _amount(segments: int) -> str:
    return "one thing that was said" if segments == 1 else f"{segments:,} things that were said"
