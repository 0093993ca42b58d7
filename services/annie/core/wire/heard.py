"""What voice hands to context."""

from typing import Annotated, Literal

from pydantic import Field, FiniteFloat

from annie.core.wire.fields import Id, Instant, Storable, StorableDate, Wire
from annie.core.wire.listening import Spell

SoundRoute = Literal["omi-audio", "omi-stt", "omi-inference", "listen-pendant", "listen-microphone"]
"""The routes that bring sound, which Annie transcribes herself."""
Route = Literal["omi-transcript", SoundRoute, "omi-conversation", "import:omi"]


class Prosody(Wire):
    """How something was said."""

    pace: FiniteFloat
    """Words a minute."""
    pitch: FiniteFloat | None
    """The median, in hertz. None for a whisper."""
    energy: FiniteFloat
    """In decibels below full scale."""


class Turn(Wire):
    id: Annotated[str, Storable]
    text: Annotated[str, Storable]
    speaker: Annotated[str, Storable] | None = None
    is_owner: bool | None = None
    """None when the sender does not say."""
    said_at: Instant
    ended_at: Instant
    opens_conversation: bool = False
    """The sender saw a new conversation begin, though the silence before it may be short."""
    is_child: bool = False
    is_whispered: bool = Field(default=False, exclude=True)
    """It decides how a request is answered, and never leaves voice."""
    prosody: Prosody | None = None
    """Only for the owner's voice."""


class DaySummary(Wire):
    """Omi's own account of a day. A model wrote it, so it is kept but is never evidence."""

    day: StorableDate
    text: Annotated[str, Storable]


class Heard(Wire):
    route: Route
    turns: list[Turn] = Field(default_factory=list)
    finished: Annotated[str, Storable] | None = None
    """Set when `turns` is a whole finished conversation: the id that it is kept under."""
    summary: DaySummary | None = None
    spells: list[Spell] = Field(default_factory=list)
    """Those that voice began or lengthened. They travel ahead of the speech that they govern."""
    source: Id | None = None
    """The import or device that brought it. It begins with `route`, which is the default."""


class DaySummaries(Wire):
    total: int
    summaries: list[DaySummary]


class Input(Wire):
    name: str
    label: str = ""
    last_at: Instant
    battery: int | None = None
    """In percent."""
    warning: str | None = None


class Inputs(Wire):
    inputs: list[Input]


class Transcription(Wire):
    text: str


class TimedText(Wire):
    id: int
    start: float
    """In seconds from the start of the audio."""
    end: float
    text: str


class TimedWord(Wire):
    word: str
    start: float
    end: float


class TimedTranscription(Transcription):
    """OpenAI's `verbose_json`."""

    language: str
    duration: float
    segments: list[TimedText]
    words: list[TimedWord] | None = None
