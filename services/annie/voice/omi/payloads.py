"""What Omi posts. It changes often, so unknown fields are ignored and few are required."""

from typing import Annotated, Any, Self

from pydantic import AliasChoices, Field, StrictBool, model_validator

from annie.core.wire.fields import MAX_TEXT, Id, Name, Storable, Time, Wire

_LONGEST_TURN = 1_000_000
_SHORTEST_UNIQUE_ID = 20

Offset = Annotated[float, Field(ge=-3600, le=10_000_000, allow_inf_nan=False)]


class Fragment(Wire):
    text: Annotated[str, Field(max_length=MAX_TEXT), Storable]
    id: Annotated[str, Field(max_length=150, coerce_numbers_to_str=True), Storable] | None = None
    speaker: Name | None = None
    speaker_id: int | None = Field(
        None, ge=-1, le=1_000_000, validation_alias=AliasChoices("speaker_id", "speakerId")
    )
    speaker_name: Name | None = None
    is_user: StrictBool | None = None
    start: Offset = 0
    end: Offset = 0

    @property
    def unique_id(self) -> str | None:
        """A UUID is unique everywhere; an id such as "s1" only in its own conversation."""
        return f"omi-{self.id}" if self.id and len(self.id) >= _SHORTEST_UNIQUE_ID else None

    @property
    def seconds(self) -> float:
        return max(self.end - self.start, 0)

    def speaker_for(self, owner: str) -> str | None:
        if self.is_user:
            return owner
        if self.speaker_name and self.speaker_name.strip():
            return self.speaker_name.strip()
        label, _, number = (self.speaker or "").upper().partition("_")
        if label == "SPEAKER" and number.isdecimal():
            return f"Speaker {int(number)}"
        if self.speaker:
            return self.speaker
        return None if self.speaker_id is None else f"Speaker {self.speaker_id}"


class Transcript(Wire):
    """An object with `segments`, or the bare array."""

    segments: list[Fragment] = Field(max_length=1000)

    @model_validator(mode="before")
    @classmethod
    def _accept_bare_array(cls, body: Any) -> Any:
        return {"segments": body} if isinstance(body, list) else body


class FinishedTurn(Fragment):
    text: Annotated[str, Field(max_length=_LONGEST_TURN), Storable]


class FinishedConversation(Wire):
    id: Id = Field(max_length=150)
    created_at: Time | None = None
    started_at: Time | None = None
    finished_at: Time | None = None
    discarded: bool | None = None
    transcript_segments: list[FinishedTurn] | None = Field(None, max_length=20_000)


class SummaryDelivery(Wire):
    created_at: Time | None = None
    summary: Annotated[str, Storable] | None = None
    """The printed form of a Python dict, not JSON."""
    summary_json: dict[str, Any] | None = None

    @model_validator(mode="after")
    def _has_a_summary(self) -> Self:
        if self.summary is None and self.summary_json is None:
            raise ValueError("needs summary or summary_json")
        return self
