"""What passes between context and the worker."""

from pydantic import Field

from annie.core.wire.fields import Id, Name, Wire


class Remembered(Wire):
    """A wake-up: the log has grown."""

    seq: int


class Unread(Wire):
    """Work for the worker. Whatever it derives is true of the log up to `through`."""

    watermark: int
    through: int
    untitled: list[str]
    """Finished conversations that have no title, or have changed since they were given one."""
    more: bool
    """Whether further conversations wait behind these."""


class Title(Wire):
    conversation: Id
    title: Name


class Understanding(Wire):
    """The worker's results and its watermark, stored as one record."""

    through: int = Field(ge=0, lt=2**63)
    titles: list[Title] = Field(max_length=1000)
    complete: bool
    """Whether nothing else was owed up to `through`, so that the watermark may move there."""
