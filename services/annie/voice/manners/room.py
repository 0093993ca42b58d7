"""Who is in the room, and the levels that follow from what she hears."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from annie.core.listening.levels import listening_at
from annie.core.listening.safety import is_emergency
from annie.core.wire.heard import Turn
from annie.core.wire.listening import Spell
from annie.core.words import folded_words
from annie.voice.manners.spells import cover, spells_between
from annie.voice.spool.store import Database

_SEVERAL = 3
_LATELY = timedelta(minutes=5)
_LAPSES_AFTER = timedelta(minutes=10)
_EMERGENCY_LASTS = timedelta(minutes=30)


class Room:
    """As one route hears it, since each route names voices in its own way."""

    def __init__(self) -> None:
        self._voices: dict[str, datetime] = {}

    def others(self, at: datetime) -> set[str]:
        """The voices besides the owner's that were heard lately."""
        self._voices = {name: last for name, last in self._voices.items() if at - last < _LATELY}
        # Sound that comes late was not said among those who are here now.
        return {name for name, last in self._voices.items() if last - at < _LATELY}

    def notice(self, database: Database, turns: Sequence[Turn]) -> list[Spell]:
        """Returns the spells that began or grew."""
        changed: list[Spell] = []
        began = min((turn.said_at for turn in turns), default=None)
        for turn in turns:
            at, lapse = turn.said_at, turn.ended_at + _LAPSES_AFTER
            if turn.is_child:
                # A child is in the room before they speak, so the whole batch is theirs.
                since = max(began or at, at - _LAPSES_AFTER)
                changed += cover(database, "selective", "child", since, lapse)
            elif turn.speaker and not turn.is_owner:
                self._voices[turn.speaker] = at
                if len(self.others(at)) >= _SEVERAL:
                    changed += cover(database, "background", "company", at, lapse)
            if is_emergency(turn.text) and _may_lift(database, at):
                changed += cover(database, "full", "emergency", at, at + _EMERGENCY_LASTS)
        return list({spell.id: spell for spell in changed}.values())


def child_names(database: Database) -> list[list[str]]:
    rows = database.execute("SELECT name FROM people WHERE is_child")
    return [folded_words(row["name"]) for row in rows]


def is_childs(speaker: str | None, children: Sequence[list[str]]) -> bool:
    """Omi may know "Zara Haddad" as "Zara", or the other way round."""
    name = folded_words(speaker or "")
    return bool(name) and any(
        child[: len(name)] == name[: len(child)] for child in children if child
    )


def _may_lift(database: Database, at: datetime) -> bool:
    listening = listening_at(spells_between(database, at, at), at)
    return listening.in_company or listening.cause == "emergency"
