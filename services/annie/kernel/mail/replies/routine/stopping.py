"""Stopping a routine reply in words, or by its button."""

import re

from annie.core.database import Pool
from annie.core.errors import Refused
from annie.kernel.conversation.turns import last_reply
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.mail.replies.letter import ITEM
from annie.kernel.mail.replies.routine.windows import Windows
from annie.kernel.queue.job import Job
from annie.kernel.trust.reactions import reaction_in

_STOPS = [
    r"stop reply (?P<reply>[0-9a-f]{24})",
    r"(?:(?:no|wait|stop|actually) )*(?:stop|cancel|abort|hold|(?:don'?t|do not) send)"
    r"(?: sending)?(?: it| that| this| (?:the|that|this|my) (?:reply|replies|e?mail))?"
    r"(?: to \S+(?: \S+)?)?(?: yet| now| thanks)?",
    r"(?:no )?(?:wait|hold (?:on|off)|hang on)",
]
_DOUBTS = re.compile(
    r"\b(?:no+(?! (?:problem|worries))|nope|not|don['’]?t|stop|wait|cancel|undo|scrap|oops|wrong"
    r"|hold|hang on|actually|mind|mistake|meant|typo)\b",
    re.I,
)
_OPENING_WORDS = 4


def doubts(message: str) -> bool:
    opening = " ".join(message.split()[:_OPENING_WORDS])
    return bool(_DOUBTS.search(opening)) or reaction_in(message) in ("wrong", "unwanted")


class Stopping:
    """Stopping one too many costs an approval, and one too few a mail."""

    def __init__(self, pool: Pool, windows: Windows) -> None:
        self._pool = pool
        self._windows = windows

    def order(self) -> Intent:
        return Intent("draft_stop", _STOPS, self._stop)

    def doubt(self) -> Intent:
        """To be tried after the edits, so that "no, say Friday" still changes the draft."""
        return Intent("offer_stop", [".*"], self._doubt)

    async def _stop(self, said: dict[str, str], _job: Job) -> Reply | None:
        return await self._stopped([said["reply"]] if said else await self._waiting())

    async def _doubt(self, _said: dict[str, str], job: Job) -> Reply | None:
        if not (doubts(job.message) and (waiting := await self._waiting())):
            return None
        last = await last_reply(self._pool, job.session)
        return await self._stopped([one for one in waiting if last and ITEM + one in last.items])

    async def _waiting(self) -> list[str]:
        return [one.id for one in await self._windows.waiting()]

    async def _stopped(self, meant: list[str]) -> Reply | None:
        lines = [await self._line(draft_id) for draft_id in meant]
        return Reply("\n".join(lines), items=[ITEM + one for one in meant]) if meant else None

    async def _line(self, draft_id: str) -> str:
        try:
            reply = await self._windows.stop(draft_id)
        except Refused as refusal:
            return str(refusal)
        if not reply.to:
            return "That reply is no longer waiting."
        return f"Stopped: nothing goes to {reply.to}. It stays in your Drafts."
