from dataclasses import dataclass

from annie.core.audit import Auditor
from annie.core.clients import KernelClient
from annie.core.settings import Settings
from annie.voice.speakers.names import Names
from annie.voice.speech.speaker import Speaker
from annie.voice.speech.transcriber import Transcriber
from annie.voice.talk.calls import Calls


@dataclass(frozen=True)
class Parts:
    """What every call borrows from the rest of voice."""

    settings: Settings
    transcriber: Transcriber
    speaker: Speaker
    names: Names
    kernel: KernelClient
    calls: Calls
    audit: Auditor
