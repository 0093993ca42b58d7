"""What speech that the pendant overheard may do. Anyone near it could be taken for the owner."""

import re
from collections.abc import Sequence
from dataclasses import replace

from annie.kernel.intents.reading import read_message
from annie.kernel.intents.registry import Intent, Reply, obey, recognise
from annie.kernel.queue.job import THOUGHT, Job
from annie.kernel.tools.tool import Tier
from annie.kernel.tools.toolbox import Tools

# A new intent or tool has no power here until it is listed. Sharing and events wait for a tap.
_MAY_OBEY = re.compile(
    r"promises_\w+|promise_(?:add|kept)|reminder_(?:set|list|again|when)|share(?:_choice)?"
    r"|event_(?:add|move|answer)"
    r"|save_\w+"
    r"|list_(?:show|add|errand|remove)|today|week|status|cost|entity_about|habits|habit_asked"
    r"|feeds_new|forum_new|listening_\w+|agenda_\w+|awakening_skip"
    r"|mail_(?:digest\w*|reason|lessons|bills?|bill_paid)"
    r"|mail_(?:asked|searched|read|read_on)"
)
# Their patterns fit much that is not meant for them.
_TAKES_ANYTHING = re.compile(r"unknown_command|draft|(?:offer|card)_\w+|late_\w+|thanks_write")

NOT_BY_EAR = "I can't do that for a voice that I overheard. Write to me, or use the talk page."


async def obey_overheard(intents: Sequence[Intent], job: Job) -> Reply | None:
    allowed = [intent for intent in intents if _MAY_OBEY.fullmatch(intent.name)]
    if reply := await obey(allowed, job):
        return reply
    if not job.is_live or read_message(job.message).question:
        return None
    barred = [i for i in intents if i not in allowed and not _TAKES_ANYTHING.fullmatch(i.name)]
    return Reply(NOT_BY_EAR) if any(recognise(barred, job.message)) else None


def tools_overheard(tools: Tools, job: Job) -> Tools:
    """A thought only reads. A request also notes, and anything more waits for a tap."""
    return {
        name: replace(tool, tier=Tier.ASK) if tool.has_effects and not tool.invitation else tool
        for name, tool in tools.items()
        if not (tool.has_effects and job.channel == THOUGHT)
    }
