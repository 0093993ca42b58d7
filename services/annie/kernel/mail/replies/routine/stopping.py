"""Stopping a routine reply in words, or by its button."""

from annie.core.errors import Refused
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.mail.replies.letter import ITEM
from annie.kernel.mail.replies.routine.windows import Windows
from annie.kernel.queue.job import Job

_PHRASES = [
    r"stop reply (?P<reply>[0-9a-f]{24})",
    r"(?:(?:no|wait|stop) )*(?:stop|cancel|hold|don't send|do not send|dont send)"
    r"(?: sending)?(?: it| that| this| (?:the|that|this|my) (?:reply|replies|e?mail)(?: to .+)?)?",
    r"(?:no )?(?:wait|hold on)",
]


def stop_intent(windows: Windows) -> Intent:
    """Words stop all that wait: stopping one too many costs an approval, one too few a mail."""

    async def stop(said: dict[str, str], _job: Job) -> Reply | None:
        meant = [said["reply"]] if said else [one.id for one in await windows.waiting()]
        lines = [await stopped(draft_id) for draft_id in meant]
        return Reply("\n".join(lines), items=[ITEM + one for one in meant]) if meant else None

    async def stopped(draft_id: str) -> str:
        try:
            reply = await windows.stop(draft_id)
        except Refused as refusal:
            return str(refusal)
        if not reply.to:
            return "That reply is no longer waiting."
        return f"Stopped: nothing goes to {reply.to}. It stays in your Drafts."

    return Intent("draft_stop", _PHRASES, stop)
