"""Commands that work with no model. A capability adds its intents in a file of its own."""

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from annie.core.wire.chat import Citation, Confidence, Inner
from annie.core.wire.fields import Origin
from annie.core.wire.messages import Button
from annie.core.words import folded_text
from annie.kernel.intents.reading import without_address
from annie.kernel.queue.job import Job

# There are more phrases than `re` keeps compiled, so each message would compile them all again.
_compiled = cache(re.compile)


@dataclass(frozen=True)
class Reply:
    text: str
    citations: Sequence[Citation] = ()
    """The speech that the text draws on, so that the reply is forgotten with it."""
    items: Sequence[str] = ()
    """The ids of what it lists, in order, so that "the second" can be understood."""
    confidence: Confidence | None = None
    buttons: Sequence[Button] = ()
    intent: str | None = None
    """Set by `obey`."""
    inner: Inner | None = None
    """For a text that voices her own thoughts."""


@dataclass(frozen=True)
class Intent:
    name: str
    phrases: Sequence[str]
    """Patterns for the whole message, in lower case and without punctuation."""
    handle: Callable[[dict[str, str], Job], Awaitable[str | Reply | None]]
    """Given the named groups. Returns the reply, or None if the message meant something else."""
    origins: tuple[Origin, ...] = ("owner",)
    longest: int = 200
    """Characters. A longer message is not this command."""
    resumes: bool = False
    """It may wait for approval, so it is also tried on a task that nobody is on the line for."""


async def obey(intents: Sequence[Intent], job: Job) -> Reply | None:
    """The reply of the first intent that takes the message for its own."""
    allowed = [i for i in intents if job.origin in i.origins and (job.is_live or i.resumes)]
    for intent, said in recognise(allowed, job.message):
        if reply := await intent.handle(said, job):
            return replace(Reply(reply) if isinstance(reply, str) else reply, intent=intent.name)
    return None


def recognise(intents: Sequence[Intent], message: str) -> Iterator[tuple[Intent, dict[str, str]]]:
    intents = [intent for intent in intents if len(message) <= intent.longest]
    plain = folded_text(without_address(message)).removesuffix(" please")
    plain = re.sub(r"^(?:can|could|would|will) you (?:please )?", "", plain)
    for intent in intents:
        for phrase in intent.phrases:
            if found := _compiled(phrase).fullmatch(plain):
                yield intent, found.groupdict(default="")
                break
