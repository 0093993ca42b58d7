"""Correcting who spoke: "that was me", "Speaker 2 is Mira"."""

import re

from annie.core.clients import ContextClient
from annie.core.database import Pool
from annie.core.dates import find_when
from annie.core.errors import Refused
from annie.core.voices import name_of
from annie.core.wire.entities import EntityQuery
from annie.core.wire.segments import Segment, SegmentChange, SegmentQuery
from annie.core.words import FUNCTION_WORDS
from annie.kernel.conversation.turns import last_reply
from annie.kernel.intents.registry import Intent
from annie.kernel.queue.job import Job

_LEAD = r"(?:(?:no|actually) )*"
_SPEAKING = r"(?P<speaking> (?:speaking|talking|who said (?:that|it)))?"
_WHO = rf"(?:actually )?(?P<who>\S+(?: \S+){{0,2}}?){_SPEAKING}"


def speaker_intents(context: ContextClient, pool: Pool) -> list[Intent]:
    async def types_of(name: str) -> set[str]:
        return {one.type for one in (await context.entities(EntityQuery(called=name))).entities}

    async def quoted(said: dict[str, str], job: Job) -> str | None:
        last, who = await last_reply(pool, job.session), said.get("who", "")
        name = _name(who, job)
        # "That was quick" names nobody, and what she said about a list is not a quote.
        if not (last and last.cited and not last.items) or (who and not name):
            return None
        try:
            segment = await context.segment(last.cited[0])
            if name and name != "me" and not said["speaking"]:
                # "No, it was Paris" corrects her answer. Only a nameless voice takes a new name.
                is_new = name.istitle() and not (segment.is_owner or name_of(segment.speaker))
                known = await types_of(name)
                if not ("person" in known if known else is_new and said["it"] == "that"):
                    return None
            return await _credit(context, segment, name)
        except Refused:
            return None

    async def numbered(said: dict[str, str], job: Job) -> str | None:
        label, name = f"Speaker {int(said['number'])}", _name(said["who"], job)
        # "Speaker 2 is loud": from someone who types capitals, a new name needs one.
        is_doubtful = name and name != "me" and name.islower() and not job.message.islower()
        if not name or (is_doubtful and "person" not in await types_of(name)):
            return None
        total = (await context.segments(SegmentQuery(speaker=label, limit=1))).total
        if not total:
            return f"I haven't heard a {label}."
        latest = await context.segments(SegmentQuery(speaker=label, offset=total - 1))
        return await _credit(context, latest.segments[-1], name)

    return [
        Intent(
            "speaker_quoted",
            [rf"{_LEAD}(?:that|it) (?:wasn't|was not) me", rf"{_LEAD}(?P<it>that|it) was {_WHO}"],
            quoted,
        ),
        Intent(
            "speaker_named", [rf"{_LEAD}speaker (?P<number>\d{{1,3}}) (?:is|was) {_WHO}"], numbered
        ),
    ]


def _name(who: str, job: Job) -> str | None:
    """As it was typed."""
    if who == "me":
        return who
    typed = re.search(r"(?i)\b(?:was|is) (?:actually )?(.+)", job.message)
    name = " ".join(typed[1].split()[: len(who.split())]).strip(".,!") if typed and who else ""
    is_a_phrase = name.islower() and not FUNCTION_WORDS.isdisjoint(who.split())
    return None if not name or is_a_phrase or find_when(name, job.asked_at) else name


async def _credit(context: ContextClient, segment: Segment, name: str | None) -> str:
    # A number stands for one voice within a conversation, and means nothing beyond it.
    is_voice = segment.speaker is not None and name_of(segment.speaker) is None
    name = name.title() if name and name.islower() else name
    change = SegmentChange(speaker=name, is_owner=None if name else False, whole_voice=is_voice)
    corrected = await context.correct(segment.id, change)
    who = "you" if corrected.is_owner else corrected.speaker or "someone else"
    what = f"all that {segment.speaker} said in that conversation" if is_voice else "those words"
    return f"Thanks. I've credited {what} to {who}."
