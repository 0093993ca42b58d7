"""Enrolled voices, and the sound that is kept."""

from pydantic import StrictBool

from annie.core.wire.fields import Instant, Wire
from annie.core.wire.heard import Turn

MAX_ENROLMENT_BYTES = 25_000_000


class KnownSpeaker(Wire):
    name: str
    is_owner: bool
    is_child: bool
    is_recognised: bool
    """There is a voiceprint, and the present model made it."""
    seconds: float
    """Of speech in the voiceprint; 0 when there is none."""
    has_whisper: bool = False
    """Their whisper is enrolled too."""


class KnownSpeakers(Wire):
    model_loaded: bool
    owner_detection: bool
    child_detection: bool
    notes: list[str]
    """What is off, and why."""
    speakers: list[KnownSpeaker]


class Enrolled(KnownSpeaker):
    warnings: list[str]


class SpeakerChange(Wire):
    is_child: StrictBool


class Turns(Wire):
    turns: list[Turn]


class Recording(Wire):
    segment: str
    said_at: Instant
    ended_at: Instant


class Recordings(Wire):
    recordings: list[Recording]
