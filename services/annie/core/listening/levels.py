"""Which level is in force at a time, given the spells."""

from collections.abc import Sequence
from datetime import datetime
from typing import get_args

from annie.core.wire.listening import Cause, Level, Listening, Spell

_LOOSEST_FIRST: tuple[Level, ...] = get_args(Level)
WITHHOLDING: frozenset[Level] = frozenset({"selective", "paused"})


def strictness(level: Level) -> int:
    return _LOOSEST_FIRST.index(level)


def listening_at(spells: Sequence[Spell], at: datetime) -> Listening:
    """The owner's latest order stands, or else the stricter of the schedule and company.

    An emergency then lifts Background, and a child makes anything but a pause Selective.
    """

    def holding(*causes: Cause) -> list[Spell]:
        return [spell for spell in spells if spell.cause in causes and spell.holds(at)]

    orders = sorted(holding("hand"), key=lambda spell: spell.since)
    usual = sorted(holding("company", "schedule"), key=lambda spell: strictness(spell.level))
    standing = orders[-1:] or usual
    for emergency in holding("emergency"):
        standing = [
            emergency if one.level == "background" and _yields(one, emergency) else one
            for one in standing
        ]
    ruling = max(
        [*standing, *holding("child")], key=lambda spell: strictness(spell.level), default=None
    )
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


def _yields(background: Spell, emergency: Spell) -> bool:
    """An order that the owner gives after an emergency stands."""
    return background.cause != "hand" or background.since <= emergency.since
