"""A model's reasoning: asking for it, and keeping it apart from what the model says."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from annie.core.wire.fields import storable
from annie.kernel.models.protocol import ModelFailed, Reply

_NAMES = "think|thinking|thought|reasoning"
_BLOCK = re.compile(rf"<({_NAMES})>.*?(?:</\1>|(?=<final>)|\Z)", re.DOTALL | re.IGNORECASE)
# Some chat templates open the block themselves, so that the model writes only its end.
_UP_TO_A_LONE_END = re.compile(rf"\A.*</(?:{_NAMES})>", re.DOTALL | re.IGNORECASE)
_END = re.compile(rf"</(?:{_NAMES})>|<final>", re.IGNORECASE)
_TAG = re.compile(rf"</?(?:{_NAMES}|final)>", re.IGNORECASE)
_FINAL = re.compile(r"</?final>", re.IGNORECASE)
_START_OF_A_TAG = re.compile(r"</?[a-z]{0,9}\Z", re.IGNORECASE)


def without_thinking(written: str, *, finished: bool) -> str:
    """Until the reply is `finished`, what might be half a tag is held back."""
    said = _FINAL.sub("", _UP_TO_A_LONE_END.sub("", _BLOCK.sub("", written)))
    return storable(said if finished else _START_OF_A_TAG.sub("", said)).strip()


def thinking_and_answer(written: str) -> tuple[str, str]:
    """For a prompt that `reasons`. If the model closes no block, all that it wrote is thinking."""
    thinking, answer = [*_END.split(storable(written), maxsplit=1), ""][:2]
    return _TAG.sub("", _START_OF_A_TAG.sub("", thinking)), _TAG.sub("\n", answer)


def with_reasoning(reasoning: str, text: str) -> str:
    """As a model with no channel for it would have written the two."""
    return f"<think>{reasoning}{'</think>' * bool(text)}{text}" if reasoning else text


class ReasoningSwitch:
    """Servers differ in how reasoning is asked for, and refuse a way that they do not know."""

    def __init__(self, *ways: dict[str, Any]) -> None:
        self._ways = [*ways, {}]

    async def ask(self, call: Callable[[dict[str, Any]], Awaitable[Reply]]) -> Reply:
        """Calls with each way's options in turn, starting from the last one that worked."""
        *others, last = ways = self._ways
        for place, way in enumerate(others):
            try:
                reply = await call(way)
            except ModelFailed as failure:
                if failure.cause not in ("http_400", "http_422"):
                    raise
            else:
                self._ways = ways[place:]
                return reply
        reply = await call(last)
        self._ways = [last]
        return reply
