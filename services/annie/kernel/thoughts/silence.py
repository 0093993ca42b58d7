"""Choosing to say nothing, once a conversation has ended."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from annie.core.audit import Auditor
from annie.core.closings import Closing, closing_of
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.kernel.queue.job import Job

Ground = Literal["ended", "no_conversation", "approval_pending", "question_pending"]

# Out of the blue, "night" is a greeting. Thanks for a message can come when it is read.
_STILL_TALKING: dict[Closing, timedelta] = {
    "farewell": timedelta(minutes=30),
    "thanks": timedelta(days=1),
    "nod": timedelta(days=1),
}
# Trailing off, let down, sarcastic or final: each may be waiting for a word from her.
_UNEASY = re.compile(r"…|\.\.|\b(?:anyway|oh,? (?:great|perfect|lovely)|good ?bye)\b", re.I)
_SOMEONES_WORDS = re.compile(r"(?<=\d: )“[^\n]*”$|https?://\S+", re.MULTILINE)
_ASKS = re.compile(
    r"[?？؟]|\b(?:say|reply|answer|send|type|tap|add)\b[^.\n]{0,30}[“\"]"
    r"|\b(?:let me know|tell me|shall i|should i|want me to|like me to|say the word|just say"
    r"|i could|if you(?:['’]d)? (?:like|want|wish|prefer))\b",
    re.IGNORECASE,
)
# All that she has said since the last message that she answered. An outbox row holds its buttons.
_HER_LATEST = """
    SELECT text, at,
        EXISTS (SELECT FROM tasks WHERE task_id = turns.task_id AND answer->'buttons' <> '[]')
        OR EXISTS (SELECT FROM outbox WHERE turns.task_id IS NULL AND session = $1
                   AND text = turns.text AND manner->'buttons' <> '[]') AS has_buttons
    FROM turns WHERE session = $1 AND role = 'assistant' AND at > $2 AND seq >= coalesce((
        SELECT seq FROM turns WHERE session = $1 AND role = 'assistant' AND task_id IS NOT NULL
        ORDER BY seq DESC LIMIT 1), 0)
    ORDER BY seq DESC LIMIT 20
"""


@dataclass(frozen=True)
class HerTurn:
    text: str
    age: timedelta
    has_buttons: bool = False


def easy_closing(message: str) -> Closing | None:
    closing = closing_of(message)
    return closing if closing and not _UNEASY.search(message) else None


def ground_for(closing: Closing, hers: Sequence[HerTurn], awaits_approval: bool) -> Ground:
    """She is silent only if it is `ended`."""
    if not any(turn.age <= _STILL_TALKING[closing] for turn in hers):
        return "no_conversation"
    if awaits_approval:
        return "approval_pending"
    is_asking = any(t.has_buttons or _ASKS.search(_SOMEONES_WORDS.sub("", t.text)) for t in hers)
    return "question_pending" if is_asking else "ended"


async def chooses_silence(pool: Pool, audit: Auditor, job: Job) -> bool:
    may = job.may_be_silent and job.is_live and job.origin == "owner" and not job.is_overheard
    if not (may and (closing := easy_closing(job.message))):
        return False
    rows = await pool.fetch(_HER_LATEST, job.session, job.created_at - max(_STILL_TALKING.values()))
    ground = ground_for(
        closing,
        [HerTurn(text, job.created_at - at, has_buttons) for text, at, has_buttons in rows],
        await pool.fetchval("SELECT EXISTS (SELECT FROM approvals WHERE state = 'pending')"),
    )
    audit.emit(
        Creature.GOLEM,
        "silence_considered",
        "silent" if ground == "ended" else "replied",
        "The message was a {closing}, and asked nothing. The conversation: {ground}.",
        task_id=job.task_id,
        alternatives=["reply" if ground == "ended" else "stay_silent"],
        closing=closing,
        ground=ground,
    )
    return ground == "ended"
