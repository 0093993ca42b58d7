"""What a line of the log holds. These shapes are stored for years: only ever add to them."""

from datetime import date
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, field_validator

from annie.core.versions import LOG_FORMAT
from annie.core.wire.fields import Wire
from annie.core.wire.findings import Finding
from annie.core.wire.habits import Consent
from annie.core.wire.heard import DaySummary, Route
from annie.core.wire.listening import Spell
from annie.core.wire.notes import NewNote
from annie.core.wire.segments import Segment
from annie.core.wire.understanding import Understanding

FORMAT = LOG_FORMAT
"""The newest that can be read."""


class KeptSegment(Segment):
    ended_at: AwareDatetime
    scope_given: bool = False
    """Whether the sender chose the scope; a given one is never overruled."""
    corrected: bool = False
    """The owner has put it right, so no other hearing of it may change it."""
    known_by_voice: bool = False
    """Annie recognised the speaker herself, which Omi cannot overrule."""
    extended: bool = False
    """Another route added words at an end, which its own route may be about to bring."""


class Spoken(Wire):
    """One batch of new and revised segments."""

    kind: Literal["segments"] = "segments"
    segments: list[KeptSegment]
    channels: dict[str, str] = Field(default_factory=dict)
    """The channel of each conversation that this batch opens after a silence."""
    closes: list[str] = Field(default_factory=list)
    """Conversations now known to be over."""
    same_meaning: bool = False
    """The revisions change nothing that is made of them, so they are not read again."""

    @field_validator("segments")
    @classmethod
    def _measure_only_the_owner(cls, segments: list[KeptSegment]) -> list[KeptSegment]:
        """Here, because every way of crediting a segment to someone else passes through."""
        return [
            one.model_copy(update={"prosody": None}) if one.prosody and not one.is_owner else one
            for one in segments
        ]


class Understood(Understanding):
    kind: Literal["understood"] = "understood"


class Told(Wire):
    """The owner's own words, with what they mean. The worker does not read them again.

    Other records of the owner's orders hold ids and no words, so forgetting never has to read them.
    """

    kind: Literal["told"] = "told"
    spoken: Spoken
    findings: list[Finding]


class Added(Wire):
    """Findings that join those already made of their segments."""

    kind: Literal["added"] = "added"
    findings: list[Finding]


class PromiseChanged(Wire):
    kind: Literal["promise_changed"] = "promise_changed"
    promise: str
    state: Literal["open", "kept", "cancelled", "dismissed"] | None = None
    due: AwareDatetime | None = None
    all_day: bool = False
    snoozed_until: AwareDatetime | None = None


class EntitiesMerged(Wire):
    kind: Literal["entities_merged"] = "entities_merged"
    entity: str
    into: str


class EntitySplit(Wire):
    kind: Literal["entity_split"] = "entity_split"
    entity: str
    into: str
    mentions: list[tuple[str, str]]
    """Each is a segment, and the entity that its findings were logged with."""


class HabitConsented(Wire):
    kind: Literal["habit_consented"] = "habit_consented"
    habit: str
    consent: Consent


class GuessesErased(Wire):
    """The owner's order that these never be guessed again."""

    kind: Literal["guesses_erased"] = "guesses_erased"
    guesses: list[str]


class GuessingSwitched(Wire):
    kind: Literal["guessing_switched"] = "guessing_switched"
    enabled: bool
    setting: bool
    """What the setting was: the order holds until that changes."""


class Summarised(DaySummary):
    kind: Literal["day_summary"] = "day_summary"


class Listened(Wire):
    """Spells as they now stand."""

    kind: Literal["listened"] = "listened"
    spells: list[Spell]


class Noted(Wire):
    """A note as it now stands; None deletes it."""

    kind: Literal["note"] = "note"
    id: str
    note: NewNote | None


class Tombstone(Wire):
    id: str
    said_at: AwareDatetime
    ended_at: AwareDatetime
    length: int
    route: Route | None


class Forgotten(Wire):
    """An order to forget. Earlier records are then rewritten without these segments."""

    kind: Literal["forgotten"] = "forgotten"
    segments: list[Tombstone]
    span: tuple[AwareDatetime, AwareDatetime] | None
    days: list[date]
    """Those whose summary may tell of the segments."""


class Erased(Wire):
    """Every trace is gone of what was forgotten up to this record."""

    kind: Literal["erased"] = "erased"
    through: int


Change = (
    Spoken
    | Understood
    | Told
    | Added
    | PromiseChanged
    | HabitConsented
    | GuessesErased
    | GuessingSwitched
    | Summarised
    | Listened
    | Noted
    | EntitiesMerged
    | EntitySplit
    | Forgotten
    | Erased
)


def format_of(change: Change) -> int:
    """The oldest that can hold it, so that a release refuses only a log that it would misread."""
    is_her_thinking = isinstance(change, Noted) and change.note and change.note.is_her_thinking
    return 3 if is_her_thinking or isinstance(change, GuessesErased | GuessingSwitched) else 2


class Record(Wire):
    format: int = FORMAT
    seq: int
    stored_at: AwareDatetime
    change: Annotated[Change, Field(discriminator="kind")]
    crc: str = ""
    """CRC-32 of the line up to this field."""
