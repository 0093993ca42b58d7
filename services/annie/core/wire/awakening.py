"""Her presence, and what she thinks as she wakes. docs/inner-life.md describes the stream."""

from datetime import date, datetime
from typing import Literal

from annie.core.wire.fields import Id, Time, Wire

Presence = Literal["asleep", "waking", "awake"]
Ending = Literal["finished", "skipped", "out_of_time", "no_pages", "no_model", "model_failed"]
MusingKind = Literal["heading", "thinking", "footnote"]
Cause = Literal["skipped", "forgotten", "over"]


class Wakefulness(Wire):
    """Her presence, and how the latest awakening went."""

    presence: Presence
    day: date | None = None
    began_at: datetime | None = None
    ended_at: datetime | None = None
    ending: Ending | None = None
    pages: int = 0
    pages_read: int = 0


class Musing(Wire):
    """One sentence of an awakening. It is held in memory only, and is never evidence."""

    id: str
    page: str
    """The id of the journal's page that it is about."""
    kind: MusingKind
    """Code writes a `heading`. The `footnote` is read out when a model has nothing fit to say."""
    text: str
    speech: str | None
    """The path of its sound. Null for what is not to be said aloud."""


class Awakening(Wakefulness):
    musings: list[Musing]
    """What she has thought so far."""


class Withdrawal(Wire):
    """Stop showing and playing these musings."""

    ids: list[str]
    cause: Cause


class WakeCall(Wire):
    run: Id
    now: Time


News = Wakefulness | Musing | Withdrawal
EVENTS: dict[str, type[News]] = {"presence": Wakefulness, "musing": Musing, "withdrawn": Withdrawal}
