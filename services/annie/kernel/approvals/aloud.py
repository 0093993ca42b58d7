"""An approval as a spoken question. It is made from the stored call, never from the request, so
that a word which was misheard, or which a model changed, is heard before it takes effect."""

import re
from collections.abc import Mapping
from typing import Any

_LONGEST = 320
# The outcome, by tool and the arguments that it has. An extra one would go unheard.
_OUTCOMES = {
    ("send_message", "text", "to"): "{to} will get a message that reads: “{text}”",
    ("send_message", "picture", "text", "to"): "{to} will get a picture, with the words: “{text}”",
    ("delete_note", "title"): "the note called “{title}” will be gone for good",
    ("update_note", "text", "title"): "the note called “{title}” will from now on read: “{text}”",
}
# Addresses, ids, code and hidden marks: an ear cannot check them, and speech leaves some out.
_FOR_THE_EYE = re.compile(r"\w\.[a-z]{2}|://|\b[0-9a-f]{8}|[^\w\s.,;:!?'’\"“”()%&$€£—–…-]|_")


def question_for(tool: str, arguments: Mapping[str, Any]) -> str | None:
    if not all(isinstance(value, str | int | float) for value in arguments.values()):
        return None
    values = {name: " ".join(str(value).split()) for name, value in arguments.items()}
    if any(map(_FOR_THE_EYE.search, values.values())):
        return None
    if outcome := _OUTCOMES.get((tool, *sorted(values))):
        outcome = outcome.format_map(values)
    else:
        given = [f"its {name} will be “{value}”" for name, value in values.items()]
        outcome = ", and ".join([f"I will use the tool “{tool}”", *given]).replace("_", " ")
    # Her last words hold nothing that an echo could turn into a yes.
    question = f"Before I act: {outcome}. Is that what you want?"
    return question if len(question) <= _LONGEST else None
