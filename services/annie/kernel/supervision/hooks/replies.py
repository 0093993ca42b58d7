"""Cleaning up after small models."""

import json
import re
from collections.abc import Container
from dataclasses import replace

from annie.kernel.models.protocol import Call, Reply, json_object
from annie.kernel.models.thinking import without_thinking
from annie.kernel.supervision.turn import Turn

_WRAPPING = re.compile(r"\A(?:<tool_call>|```(?:json)?)\s*|(?<!\s)\s*(?:</tool_call>|```)\Z")
_OPENS_A_CALL = re.compile(r'\{\s*"(?:name|tool|function)"\s*:')
_HELD_BACK = ("{", "<tool_call", "`")


def strip_thinking(_turn: Turn, reply: Reply) -> Reply:
    return replace(reply, text=without_thinking(reply.text, finished=True))


def recover_written_call(turn: Turn, reply: Reply) -> Reply:
    return with_written_call(reply, turn.brief.offered)


def with_written_call(reply: Reply, offered: Container[str]) -> Reply:
    """Only when the whole reply is the call, and it names a tool on offer."""
    written = json_object(_WRAPPING.sub("", reply.text)) or {}
    name, arguments = written.get("name"), written.get("arguments", written.get("parameters"))
    is_offered = isinstance(name, str) and name in offered
    if reply.calls or not is_offered or not isinstance(arguments, dict | str):
        return reply
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return replace(reply, text="", calls=(Call("", str(name), text),))


def is_stray_call(text: str) -> bool:
    """A call that could not be recovered. It must not be shown as if it were an answer."""
    bare = _WRAPPING.sub("", text)
    has_arguments = '"arguments"' in bare or '"parameters"' in bare
    return "<tool_call>" in text or bool(_OPENS_A_CALL.match(bare) and has_arguments)


def shown_so_far(written: str) -> str:
    said = without_thinking(written, finished=False)
    return "" if said.startswith(_HELD_BACK) else said.partition("<tool_")[0]
