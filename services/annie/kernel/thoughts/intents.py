"""Asking what is on her mind. She answers with the thoughts that she had, and makes none up."""

import re
from datetime import timedelta

from annie.core.clients import ContextClient
from annie.core.dates.saying import when
from annie.core.settings import Settings
from annie.core.wire.chat import Inner
from annie.core.wire.thoughts import Thought, ThoughtQuery
from annie.core.words import capital
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.queue.job import Job

_TOLD = 3
_LATELY = timedelta(days=2)
_WHEN = (
    r"(?: (?:lately|recently|(?:right |just )?now|today|tonight|all day|these days"
    r"|this (?:morning|afternoon|evening|week)|while i was (?:away|out|gone|asleep)))?(?: annie)?"
)
_MULLING = r"(?:thinking|wondering|musing|pondering)"
_WHAT_IS = r"(?:what's|whats|what is|what has)"
PHRASES = (
    rf"(?:tell me )?{_WHAT_IS}(?: been)? on your mind{_WHEN}",
    rf"(?:is there |have you got |do you have )?(?:anything|something) on your mind{_WHEN}",
    rf"(?:what (?:have you been|are you)|what're you) {_MULLING}(?: about| of)?{_WHEN}",
    rf"what were you {_MULLING} (?:about|of){_WHEN}",
    rf"tell me what (?:you've been|you have been|you're|you are) {_MULLING}(?: about)?{_WHEN}",
    rf"(?:(?:tell|show) me|what are|what were|share) your (?:latest|recent|inner) thoughts{_WHEN}",
    rf"(?:(?:tell|show) me|share|(?:a )?penny for) your thoughts{_WHEN}",
    rf"(?:what )?have you been {_MULLING} (?:about|of) (?P<topic>.+?){_WHEN}",
)
_NO_TOPIC = re.compile(r"anything|something|much|things")
_OFF = "My inner life is turned off, so I don't think between our conversations."
_ONLY_THOUGHTS = "These are only my own thoughts, not things that I heard."


def thought_intent(settings: Settings, context: ContextClient) -> Intent:
    async def tell(said: dict[str, str], job: Job) -> str | Reply:
        topic = "" if _NO_TOPIC.fullmatch(said.get("topic", "")) else said.get("topic", "")
        thoughts = await (about(topic) if topic else latest(job))
        if not thoughts:
            nothing = "I haven't been thinking about that." if topic else "Nothing much lately."
            return nothing if settings.inner_life else _OFF
        await context.note_told([thought.id for thought in thoughts])
        opening = "I have thought about that." if topic else "Here's what has been on my mind."
        lines = [opening, *(line(thought, job) for thought in thoughts), _ONLY_THOUGHTS]
        segments = sorted({segment for thought in thoughts for segment in thought.segments})
        return Reply("\n".join(lines), inner=Inner(cited=segments))

    async def latest(job: Job) -> list[Thought]:
        query = ThoughtQuery(since=job.created_at - _LATELY, limit=_TOLD, inherited=True)
        return (await context.thoughts(query)).thoughts

    async def about(topic: str) -> list[Thought]:
        if topic not in ("me", "us"):
            query = ThoughtQuery(q=topic, limit=_TOLD, inherited=True)
            return (await context.thoughts(query)).thoughts
        # No one word stands for the owner: these are the thoughts that their day prompted.
        found = await context.thoughts(ThoughtQuery(inherited=True))
        return [thought for thought in found.thoughts if thought.segments][:_TOLD]

    def line(thought: Thought, job: Job) -> str:
        at = when(thought.at, job.asked_at, settings.zone)
        return f"{capital(at)}, I thought: {' '.join(thought.text.split())}"

    return Intent("thoughts", PHRASES, tell)
