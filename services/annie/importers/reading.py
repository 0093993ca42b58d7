"""What every reader is given, and what it gives back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO, Self
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from annie.core.errors import AnnieError, cause_of
from annie.core.settings import UNNAMED_OWNER, Settings
from annie.core.wire.heard import Heard
from annie.core.wire.imports import ImportOptions
from annie.core.wire.segments import NewSegment
from annie.core.words import folded_words


class Unreadable(AnnieError):
    """The file cannot be read any further. The message gives the cause, and the way forward."""


class Unrecognised(Unreadable):
    """Not a kind of file that Annie imports, which inside a folder or a zip is no fault."""


class TooLarge(Unreadable):
    """Past a stated limit."""


@dataclass(frozen=True)
class Source:
    name: str
    stream: IO[bytes]
    """Seekable: a reader may go through it more than once."""
    size: int
    modified: datetime | None = None

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    def refuse_above(self, limit: int) -> None:
        if self.size > limit:
            raise TooLarge(f"It is larger than {limit // 10**6:,} MB, the limit for its kind.")


@dataclass(frozen=True)
class Hints:
    """What a file may not say for itself."""

    owner: str
    zone: ZoneInfo
    now: datetime
    options: ImportOptions
    bot: str | None = None
    """The id of Annie's own Telegram account."""

    @classmethod
    def of(cls, settings: Settings, now: datetime, options: ImportOptions) -> Self:
        token = settings.telegram_token
        bot = token.get_secret_value().partition(":")[0] if token else None
        return cls(settings.owner, settings.zone, now, options, bot)

    def is_owner(self, speaker: str | None) -> bool:
        if speaker is None:
            return self.options.mine
        return _comparable(speaker) in self._own_names

    @cached_property
    def _own_names(self) -> set[str]:
        named = [] if self.owner == UNNAMED_OWNER else [self.owner]
        return {_comparable(name) for name in (*named, *self.options.me)}


@dataclass(frozen=True)
class Clip:
    """A stretch of a recording, still to be transcribed."""

    conversation: str
    number: int
    wav: bytes
    began: datetime
    ended: datetime


@dataclass(frozen=True)
class Note:
    """Something that had to be assumed."""

    text: str


@dataclass(frozen=True)
class Fault:
    """One entry could not be read; the rest of the file can."""

    text: str


@dataclass(frozen=True)
class LeftOut:
    """Entries that are passed over on purpose."""

    kind: str
    count: int = 1


Item = NewSegment | Heard | Clip | Note | Fault | LeftOut
Reader = Callable[[Source, Hints], Iterator[Item]]


def invalid(place: str, error: ValidationError) -> Fault:
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"]))
    cause = cause_of(first)
    return Fault(": ".join(filter(None, (place, field, cause))) + ".")


def _comparable(name: str) -> str:
    return "".join(folded_words(name)) or name.strip()
