"""What passes between context and the worker."""

from pydantic import Field

from annie.core.wire.fields import Id, Name, Scope, Wire
from annie.core.wire.findings import Finding
from annie.core.wire.promises import Promise
from annie.core.wire.segments import Segment


class Remembered(Wire):
    """A wake-up: the log has grown."""

    seq: int


class Passage(Wire):
    """A stretch of one conversation, oldest first."""

    turns: list[Segment]
    fresh: list[str]
    """The ids of those to be understood. The others were read before, and set the scene."""


class Unread(Wire):
    """Work for the worker. Whatever it derives is true of the log up to `through`."""

    watermark: int
    through: int
    untitled: list[str]
    """Finished conversations that have no title, or have changed since they were given one."""
    passages: list[Passage]
    """The oldest speech that is not understood yet, in the order that it was said."""
    promises: list[Promise]
    """Those that the passages may speak of, as they stand without the fresh turns."""
    more: bool
    """Whether further work waits behind this."""


class Title(Wire):
    conversation: Id
    title: Name


class Understanding(Wire):
    """The worker's results and its watermark, stored as one record."""

    through: int = Field(ge=0, lt=2**63)
    titles: list[Title] = Field(max_length=1000)
    read: list[Id] = Field(default_factory=list)
    """Segments that are now understood. `findings` replaces all that was made of them before."""
    findings: list[Finding] = Field(default_factory=list)
    scopes: dict[Id, Scope] = Field(default_factory=dict)
    complete: bool
    """Whether nothing else was owed up to `through`, so that the watermark may move there."""
