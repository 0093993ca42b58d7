"""Keeping a model's reasoning out of what it says."""

import re

from annie.core.wire.fields import storable

_NAMES = "think|thinking|thought|reasoning"
_BLOCK = re.compile(rf"<({_NAMES})>.*?(?:</\1>|(?=<final>)|\Z)", re.DOTALL | re.IGNORECASE)
# Some chat templates open the block themselves, so that the model writes only its end.
_UP_TO_A_LONE_END = re.compile(rf"\A.*</(?:{_NAMES})>", re.DOTALL | re.IGNORECASE)
_FINAL = re.compile(r"</?final>", re.IGNORECASE)
_START_OF_A_TAG = re.compile(r"</?[a-z]{0,9}\Z", re.IGNORECASE)


def without_thinking(written: str, *, finished: bool) -> str:
    """Until the reply is `finished`, what might be half a tag is held back."""
    said = _FINAL.sub("", _UP_TO_A_LONE_END.sub("", _BLOCK.sub("", written)))
    return str(storable(said if finished else _START_OF_A_TAG.sub("", said))).strip()
