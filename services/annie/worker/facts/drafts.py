"""A claim as the grammar gives it, before anyone asks how far it is to be believed."""

from dataclasses import dataclass
from datetime import datetime

from annie.worker.facts.referents import Referent


@dataclass(frozen=True, slots=True)
class Draft:
    subject: Referent
    relation: str
    value: Referent | str
    start: int
    end: int
    """The terms that say it."""
    passing: bool = False
    """At most a note."""
    ended: bool = False
    true_from: datetime | None = None
    denial: bool = False
    """The relation is itself the clause's "not": "I don't eat pork"."""
    presupposed: bool = False
    """Taken for granted, as the marriage is in "if my wife Ines agrees"."""
