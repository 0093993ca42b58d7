"""Which level is in force at a time, given the spells."""

from collections.abc import Sequence
from datetime import datetime
from typing import get_args

from annie.core.wire.listening import Cause, Level, Listening, Spell

_LOOSEST_FIRST: tuple[Level, ...] = get_args(Level)
MARKS: tuple[Cause, ...] = ("request", "call")
WITHHOLDING: frozenset[Level] = frozenset({"selective", "paused"})


def strictness(level: Level) -> int:
    return _LOOSEST_FIRST.index(level)


def listening_at(spells: Sequence[Spell], at: datetime) -> Listening:
    """The strictest spell stands, of those that no other lifts."""
    holding = [spell for spell in spells if spell.cause not in MARKS and spell.holds(at)]
    standing = [spell for spell in holding if not any(_lifts(one, spell) for one in holding)]
    ruling = max(standing, key=lambda spell: strictness(spell.level), default=None)
    if ruling is None:
        return Listening()
    return Listening(
        level=ruling.level,
        cause=ruling.cause,
        until=ruling.until,
        in_company=any(spell.level == "background" for spell in standing),
    )


def levels_between(spells: Sequence[Spell], since: datetime, until: datetime) -> set[Level]:
    """Every level that was in force at some time from `since` to `until`, both included."""
    edges = {edge for spell in spells for edge in (spell.since, spell.until) if edge}
    times = {since, *(edge for edge in edges if since < edge <= until)}
    return {listening_at(spells, at).level for at in times}


def is_marked(spells: Sequence[Spell], cause: Cause, since: datetime, until: datetime) -> bool:
    return any(
        spell.cause == cause and spell.since <= until and since <= (spell.until or until)
        for spell in spells
    )


def _lifts(spell: Spell, other: Spell) -> bool:
    """Nothing lifts a child's presence, or an order that the owner gave afterwards."""
    is_later = other.since <= spell.since
    if spell.cause == "emergency":
        return other.level == "background" and (is_later or other.cause != "hand")
    if spell.cause == "hand" and spell.level == "full":
        return other.cause == "company" or (other.cause == "schedule" and is_later)
    return False
