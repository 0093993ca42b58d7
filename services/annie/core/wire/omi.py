"""Omi's speech, as its webhooks, exports and Developer API all give it.

It changes often, so unknown fields are ignored and few are required.
"""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import AliasChoices, Field, StrictBool

from annie.core.ids import derived_id
from annie.core.wire.fields import MAX_TEXT, Id, Name, Storable, Time, Wire, to_utc
from annie.core.wire.heard import Heard, Turn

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


class FinishedTurn(Fragment):
    text: Annotated[str, Field(max_length=_LONGEST_TURN), Storable]


class FinishedConversation(Wire):
    id: Annotated[Id, Field(max_length=150)]
    created_at: Time | None = None
    started_at: Time | None = None
    finished_at: Time | None = None
    discarded: bool | None = None
    transcript_segments: list[FinishedTurn] | None = Field(None, max_length=20_000)


def heard_conversation(conversation: FinishedConversation, now: datetime, owner: str) -> Heard:
    """Speech keeps the time it was spoken, however late it comes. Omi's bare times are UTC."""
    parts = [part for part in conversation.transcript_segments or [] if part.text.strip()]
    length = timedelta(seconds=max((part.start + part.seconds for part in parts), default=0))
    if conversation.started_at:
        began = to_utc(conversation.started_at, UTC)
    elif conversation.finished_at:
        began = to_utc(conversation.finished_at, UTC) - length
    else:
        began = to_utc(conversation.created_at, UTC) if conversation.created_at else now - length
    turns: dict[str, Turn] = {}
    for number, part in enumerate(parts):
        turn_id = part.unique_id or f"omi-{derived_id(conversation.id, part.id or part.start)}"
        if turn_id in turns:
            turn_id += f"-{number}"
        turns[turn_id] = Turn(
            id=turn_id,
            text=part.text.strip(),
            speaker=part.speaker_for(owner),
            is_owner=part.is_user,
            said_at=began + timedelta(seconds=part.start),
            ended_at=began + timedelta(seconds=part.start + part.seconds),
        )
    return Heard(
        route="omi-conversation", turns=list(turns.values()), finished=f"omi-{conversation.id}"
    )
