"""What earlier nudges have shown: which times and tones are acted on, and which kinds annoy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.core.wire.messages import Message
from annie.core.wire.promises import Promise

PARTS = {"morning": 12, "afternoon": 17, "evening": 24}
"""Each part of the day, and the hour at which it ends."""
MOST_NUDGES = 2

_FEWEST_OBSERVATIONS = 5
_ACTED_WITHIN = timedelta(hours=24)
_UNKNOWN = 0.5
_CLEARLY_BETTER = 0.25


def part_of(moment: datetime) -> str:
    return next(part for part, ends in PARTS.items() if moment.hour < ends)


@dataclass(frozen=True)
class Experience:
    nudges: Sequence[Message]
    """Those that were sent, newest first."""
    promises: Sequence[Promise]
    now: datetime

    def about(self, promise: Promise) -> list[Message]:
        return [nudge for nudge in self.nudges if promise.id in nudge.items]

    def allowance(self, promise: Promise) -> int:
        states = [one.state for one in self.promises if one.verb == promise.verb]
        dismissed, judged = states.count("dismissed"), len(states) - states.count("open")
        if dismissed >= 2 and 3 * dismissed >= 2 * judged:
            return 0
        return 1 if dismissed and 3 * dismissed >= judged else MOST_NUDGES

    def best_tone(self, tones: Sequence[str]) -> str:
        """Each gets its trial before the best is settled on."""
        used = Counter(nudge.tags.get("tone") for nudge in self.nudges)
        return max(tones, key=lambda tone: (self._rate("tone", tone), -used[tone]))

    def is_better_later(self, deadline: datetime) -> bool:
        """Whether a part of today that begins before `deadline` is acted on far more than this."""
        this, begins = self._rate("part", part_of(self.now)), 0
        for part, ends in PARTS.items():
            is_ahead = self.now.hour < begins and self.now.replace(hour=begins, minute=0) < deadline
            if is_ahead and self._rate("part", part) >= this + _CLEARLY_BETTER:
                return True
            begins = ends
        return False

    def _rate(self, tag: str, value: str) -> float:
        kept = {one.id: one.changed_at for one in self.promises if one.state == "kept"}
        outcomes = []
        for nudge in self.nudges:
            if nudge.tags.get(tag) == value:
                times = (kept[item] - nudge.at for item in nudge.items if item in kept)
                acted = any(timedelta() <= took <= _ACTED_WITHIN for took in times)
                is_too_early_to_say = self.now - nudge.at <= _ACTED_WITHIN
                if acted or not is_too_early_to_say:
                    outcomes.append(acted)
        return sum(outcomes) / len(outcomes) if len(outcomes) >= _FEWEST_OBSERVATIONS else _UNKNOWN
