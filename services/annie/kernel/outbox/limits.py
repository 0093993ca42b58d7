"""The hard limits on what she writes of her own accord. No setting loosens them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

NIGHT = time(21), time(7)
APART = timedelta(minutes=60)
MOST_A_DAY = 4
DAY = timedelta(hours=24)
_RESTS = tuple(timedelta(hours=hours) for hours in (4, 24, 48, 96, 168))
"""After one that went unanswered, two in a row, and so on."""


@dataclass(frozen=True)
class Reachings:
    """When she has reached out."""

    times: Sequence[datetime] = ()
    """In UTC. Those up to a day ahead are here too, since the clock may have been set back."""
    on_this_date: int = 0
    """A date can last longer than 24 hours, for one who travels west."""
    unanswered: int = 0

    def is_spent(self, now: datetime) -> bool:
        lately = sum(at > now - DAY for at in self.times)
        return max(lately, self.on_this_date) >= MOST_A_DAY

    def is_within(self, span: timedelta, now: datetime) -> bool:
        return any(now < at + span for at in self.times)

    @property
    def rest(self) -> timedelta:
        return _RESTS[min(self.unanswered, len(_RESTS)) - 1] if self.unanswered else timedelta()
