"""What Omi posts. It changes often, so unknown fields are ignored and few are required."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from annie.core.wire.fields import Storable, Time, Wire
from annie.core.wire.omi import Fragment


class Transcript(Wire):
    """An object with `segments`, or the bare array."""

    segments: list[Fragment] = Field(max_length=1000)

    @model_validator(mode="before")
    @classmethod
    def _accept_bare_array(cls, body: Any) -> Any:
        return {"segments": body} if isinstance(body, list) else body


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
