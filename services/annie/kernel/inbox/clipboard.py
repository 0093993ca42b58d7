"""What the phone has copied, held for a moment."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.core.clock import Clock
from annie.kernel.inbox.share import Share

HELD_MINUTES = 5


@dataclass(frozen=True)
class Held:
    share: Share
    at: datetime
    after_turn: int


class Clipboard:
    """In memory only: what people copy may be a password."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._held: Held | None = None

    def hold(self, share: Share, after_turn: int) -> None:
        self._held = Held(share, self._clock.now(), after_turn)

    def held(self) -> Held | None:
        if self._held and self._clock.now() - self._held.at >= timedelta(minutes=HELD_MINUTES):
            self.clear()
        return self._held

    def clear(self) -> None:
        self._held = None
