"""The level in words."""

from datetime import datetime
from zoneinfo import ZoneInfo

from annie.core.dates.saying import coming
from annie.core.wire.listening import Cause, Level, Listening

_LEVELS: dict[Level, tuple[str, str]] = {
    "full": ("Listening in full", ""),
    "background": ("Listening in the background", "I'm slower to believe, and won't interrupt."),
    "selective": ("Listening selectively", "I keep only logistics and safety."),
    "paused": ("Not listening", "Write “resume listening” to start me again."),
}
_CAUSES: dict[Cause | None, str] = {
    "schedule": ", by your schedule",
    "child": ", because I heard a child",
    "company": ", because you have company",
    "emergency": ", because I heard of an emergency",
}


def described(listening: Listening, now: datetime, zone: ZoneInfo) -> Listening:
    name, meaning = _LEVELS[listening.level]
    until = listening.until and listening.until.astimezone(zone)
    end = f" until {coming(until, now, zone)}" if until else ""
    description = f"{name}{end}{_CAUSES.get(listening.cause, '')}. {meaning}".strip()
    return listening.model_copy(update={"description": description, "until": until})
