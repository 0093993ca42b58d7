"""Knowing the owner's turns, and greeting them."""

from annie.core.settings import UNNAMED_OWNER
from annie.core.voices import short_name
from annie.core.wire.segments import Segment

_LONGEST_NAME = 40


def is_owners(turn: Segment, owner: str) -> bool:
    return turn.is_owner or (turn.speaker or "").casefold() == owner.casefold()


def greeted(hello: str, owner: str) -> str:
    name = "" if owner == UNNAMED_OWNER else f", {short_name(owner)[:_LONGEST_NAME]}"
    return f"{hello}{name}."
