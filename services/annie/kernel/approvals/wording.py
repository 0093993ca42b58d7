"""An approval as a question. It is made from the stored call, never from the request, so that a
word which was misheard, or which a model changed, is noticed before it takes effect."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

_LONGEST_ALOUD = 320
# The outcome, by tool and the arguments that it has. An extra one would go unnoticed.
_OUTCOMES = {
    ("send_message", "text", "to"): "{to} will get a message that reads",
    ("send_message", "picture", "text", "to"): "{to} will get a picture, with the words",
    ("send_mail", "account", "text", "to"): "From your {account} account, {to} will get this mail",
    ("forward_mail", "mail", "to"): "From now on, {mail} will be forwarded to {to}",
    ("forward_one_mail", "account", "to"): (
        "From your {account} account, the mail below will be forwarded to {to}"
    ),
    ("forward_one_mail", "account", "text", "to"): (
        "From your {account} account, the mail below will be forwarded to {to}, with your note"
    ),
    ("browser_click", "site", "text"): "This will be sent to {site}",
    ("browser_type", "site", "text"): "This will be sent to {site}",
    ("add_event", "calendar", "time", "title"): "“{title}” will go in “{calendar}”: {time}",
    ("move_event", "calendar", "time", "title", "was"): (
        "“{title}” ({calendar}) will move from {was} to {time}"
    ),
    ("change_identity", "text"): "IDENTITY.md, which says who I am, will change like this",
    ("delete_note", "title"): "The note called “{title}” will be gone for good",
    ("update_note", "text", "title"): "The note called “{title}” will from now on read",
}
# Addresses, ids, code and hidden marks: an ear cannot check them, and speech leaves some out.
_FOR_THE_EYE = re.compile(r"\w\.[a-z]{2}|://|\b[0-9a-f]{8}|[^\w\s.,;:!?'’\"“”()%&$€£—–…-]|_")


def spoken_question(tool: str, arguments: Mapping[str, Any]) -> str | None:
    if not all(isinstance(value, str | int | float) for value in arguments.values()):
        return None
    values = {name: " ".join(str(value).split()) for name, value in arguments.items()}
    if any(map(_FOR_THE_EYE.search, values.values())):
        return None
    if outcome := outcome_of(tool, values):
        outcome += f": “{values['text']}”" if "text" in values else ""
    else:
        given = [f"its {name} will be “{value}”" for name, value in values.items()]
        outcome = ", and ".join([f"I will use the tool “{tool}”", *given]).replace("_", " ")
    # Her last words hold nothing that an echo could turn into a yes.
    stop = "" if outcome.endswith((".”", "?”", "!”")) else "."
    question = f"Before I act: {outcome}{stop} Is that what you want?"
    return question if len(question) <= _LONGEST_ALOUD else None


def written_question(
    tool: str,
    arguments: Mapping[str, Any],
    reason: str,
    task: str = "",
    details: Sequence[str] = (),
) -> str:
    """The arguments are in full, behind a bar or as JSON, so that none can pose as her own line."""
    if outcome := outcome_of(tool, arguments):
        opening = f"May I go ahead with “{task}”?" if task else "May I go ahead?"
        text = [f"│ {line}" for line in str(arguments.get("text", "")).splitlines()]
        call = [f"{outcome}{':' if 'text' in arguments else '.'}", *text]
    else:
        opening = f"May I use {tool} for “{task}”?" if task else f"May I use {tool}?"
        call = [
            f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in arguments.items()
        ]
    return "\n".join([opening, *call, *map(_one_line, details), f"I ask because {reason}."])


def _one_line(text: str) -> str:
    """Line breaks and hidden marks are spelt out."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


def outcome_of(tool: str, arguments: Mapping[str, Any]) -> str | None:
    """What will happen, up to its `text`. None if that cannot be put in one plain line."""
    outcome = _OUTCOMES.get((tool, *sorted(arguments)), "").format_map(arguments)
    return outcome if outcome and outcome.isprintable() else None
