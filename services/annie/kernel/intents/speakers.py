"""Correcting who spoke: "that was me", "Speaker 2 is Mira"."""

import re

from annie.core.clients import ContextClient
from annie.core.database import Pool
from annie.core.dates import find_when
from annie.core.errors import Refused
from annie.core.voices import name_of
from annie.core.wire.segments import Segment, SegmentChange, SegmentQuery
from annie.kernel.conversation.turns import last_reply
from annie.kernel.intents.registry import Intent
from annie.kernel.queue.job import Job

_LEAD = r"(?:(?:no|actually) )*"
_WHO = r"(?:actually )?(?P<who>\S+(?: \S+){0,2}?)(?: (?:speaking|talking|who said (?:that|it)))?"


def speaker_intents(context: ContextClient, pool: Pool) -> list[Intent]:
    async def quoted(said: dict[str, str], job: Job) -> str | None:
        last, who = await last_reply(pool, job.session), said.get("who", "")
        name = _name(who, job)
        # "That was quick" names nobody, and what she said about a list is not a quote.
        if not (last and last.cited and not last.items) or (who and not name):
            return None
        try:
            return await _credit(context, await context.segment(last.cited[0]), name)
        except Refused:
            return None

    async def numbered(said: dict[str, str], job: Job) -> str | None:
        label, name = f"Speaker {int(said['number'])}", _name(said["who"], job, is_sure=True)
        total = (await context.segments(SegmentQuery(speaker=label, limit=1))).total
        if not (name and total):
            return None if total else f"I haven't heard a {label}."
        latest = await context.segments(SegmentQuery(speaker=label, offset=total - 1))
        return await _credit(context, latest.segments[-1], name)

    return [
        Intent(
            "speaker_quoted",
            [rf"{_LEAD}(?:that|it) (?:wasn't|was not) me", rf"{_LEAD}(?:that|it) was {_WHO}"],
            quoted,
        ),
        Intent(
            "speaker_named", [rf"{_LEAD}speaker (?P<number>\d{{1,3}}) (?:is|was) {_WHO}"], numbered
        ),
    ]


def _name(who: str, job: Job, *, is_sure: bool = False) -> str | None:
    """As it was typed. Unless the words `is_sure`ly name someone, a name needs its capital."""
    if who == "me":
        return who
    typed = re.search(r"(?i)\b(?:was|is) (?:actually )?(.+)", job.message)
    name = " ".join(typed[1].split()[: len(who.split())]).strip(".,!") if typed and who else ""
    if not name or find_when(name, job.asked_at) or not (is_sure or name.istitle()):
        return None
    return name.title() if name.islower() else name


async def _credit(context: ContextClient, segment: Segment, name: str | None) -> str:
    # A number stands for one voice within a conversation, and means nothing beyond it.
    is_voice = segment.speaker is not None and name_of(segment.speaker) is None
    change = SegmentChange(speaker=name, is_owner=None if name else False, whole_voice=is_voice)
    corrected = await context.correct(segment.id, change)
    who = "you" if corrected.is_owner else corrected.speaker or "someone else"
    what = f"all that {segment.speaker} said in that conversation" if is_voice else "those words"
    return f"Thanks. I've credited {what} to {who}."
