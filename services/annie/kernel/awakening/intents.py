"""Skipping the awakening in words, and the day's first greeting."""

import re

from annie.core.errors import Refused
from annie.kernel.awakening.continuity import Continuity
from annie.kernel.awakening.stage import Stage
from annie.kernel.awakening.waker import Waker
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.queue.job import Job

_IT = r"(?:(?:the|your|this|today's|this morning's) )?(?:morning )?(?:awakening|waking(?: up)?)"
_GREETS = re.compile(r"\b(?:hi|hello|hey|morning|afternoon|evening|how are)\b", re.IGNORECASE)
_WHEN = r"(?: (?:now|today|for today|this morning))?(?: annie)?"
_WISH = r"(?:let's |just |i want to |i'd like to )?"
SKIP = [rf"{_WISH}(?:skip|stop|end|cancel|enough of) {_IT}{_WHEN}", r"no awakening today"]
# These mean it only while she is waking.
CUT_SHORT = [r"skip(?: it| this| that)?|(?:just )?wake up(?: now| annie)?|stop thinking(?: aloud)?"]
# "Hello" alone is all address, and leaves no words.
GREETING = [
    r"(?:(?:good )?(?:morning|afternoon|evening)(?: to you)?|there)?(?: ?annie)?"
    r"(?: ?how are you(?: doing)?(?: today| this morning)?)?(?: ?[^\w\s])*"
]


def skipping_intents(waker: Waker, stage: Stage) -> list[Intent]:
    async def skip(_said: dict[str, str], _job: Job) -> str:
        try:
            await waker.skip()
        except Refused as refusal:
            return str(refusal)
        return "Skipped. I'm awake."

    async def cut_short(said: dict[str, str], job: Job) -> str | None:
        return await skip(said, job) if stage.state.presence == "waking" else None

    return [Intent("awakening_skip", SKIP, skip), Intent("awakening_skip", CUT_SHORT, cut_short)]


def greeting_intent(continuity: Continuity) -> Intent:
    async def greet(_said: dict[str, str], job: Job) -> Reply | None:
        hello = "Good morning." if "morning" in job.message.casefold() else "Hello."
        return await continuity.greeting(job, hello) if _GREETS.search(job.message) else None

    return Intent("first_greeting", GREETING, greet)
