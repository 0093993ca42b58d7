"""Commands that work with no model. A capability adds its intents in a file of its own."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from annie.core.words import folded_words
from annie.kernel.intents.reading import without_address
from annie.kernel.queue.job import Job

_LONGEST_COMMAND = 200


@dataclass(frozen=True)
class Intent:
    name: str
    phrases: Sequence[str]
    """Patterns for the whole message, in lower case and without punctuation."""
    handle: Callable[[dict[str, str], Job], Awaitable[str | None]]
    """Given the named groups. Returns the reply, or None if the message meant something else."""


def recognise(intents: Sequence[Intent], message: str) -> tuple[Intent, dict[str, str]] | None:
    if len(message) > _LONGEST_COMMAND:
        return None
    plain = " ".join(folded_words(without_address(message))).removesuffix(" please")
    plain = re.sub(r"^(?:can|could|would|will) you (?:please )?", "", plain)
    for intent in intents:
        for phrase in intent.phrases:
            if found := re.fullmatch(phrase, plain):
                return intent, found.groupdict(default="")
    return None
