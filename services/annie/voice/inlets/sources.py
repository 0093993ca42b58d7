"""Where a piece of sound came from, and when."""

from dataclasses import dataclass
from typing import NamedTuple, cast

from annie.core.wire.heard import SoundRoute

_LATE_SECONDS = 30


class Rhythm(NamedTuple):
    """How a route delivers, in seconds."""

    burst: float
    """Its deliveries come in bursts, which are over after this long."""
    patience: float
    """With no delivery for this long, a sentence under way is over."""
    longest_gap: float
    """Pieces further apart than this are not joined."""
    is_polled: bool = False
    """Each delivery wants its words at once, unless it ends in the middle of one."""


_STREAMED = Rhythm(burst=0, patience=3, longest_gap=3)
_RHYTHMS = {
    "omi-audio": Rhythm(burst=0.3, patience=7, longest_gap=10),  # Every 5 s by default.
    "omi-inference": Rhythm(burst=0, patience=15, longest_gap=10, is_polled=True),  # Every 10 s.
}


class Stream(NamedTuple):
    """Sound that is heard in order, and never mixed with other sound."""

    source: str
    """A route, then `:` and a name if the route has several senders."""
    is_late: bool = False
    """What a sender had to keep is heard apart, so that it does not hold up what is said now."""

    @property
    def route(self) -> SoundRoute:
        return cast(SoundRoute, self.source.partition(":")[0])

    @property
    def rhythm(self) -> Rhythm:
        return _RHYTHMS.get(self.route, _STREAMED)

    @property
    def is_prompt(self) -> bool:
        """Whether someone may be waiting for its words."""
        return not (self.is_late or self.rhythm.burst)


@dataclass(frozen=True)
class Piece:
    """What the sender says of the sound that it delivers."""

    source: str = "omi-audio"
    age: float = 0
    """Seconds since it ended. Unlike a time of day, that is right if the sender's clock is not."""
    is_last: bool = False
    """Nothing follows that it should be joined to."""
    battery: int | None = None

    @property
    def stream(self) -> Stream:
        return Stream(self.source, self.age > _LATE_SECONDS)


FROM_WEBHOOK = Piece()
