"""Field types that every route shares."""

import json
import re
from datetime import UTC, date, datetime, tzinfo
from typing import Annotated, Literal, TypeVar, overload

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

Origin = Literal["owner", "family", "overheard", "outside"]
Scope = Literal["private", "family"]

MAX_TEXT = 20_000
MAX_PAGE = 1000

_EARLIEST, _LATEST = datetime(1000, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
# Those years in any zone, so that a time which one service takes is not refused by the next.
_FIRST, _LAST = datetime(1899, 12, 31, tzinfo=UTC), datetime(2200, 1, 2, tzinfo=UTC)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# An unescaped "+" in a query string arrives as a space.
_LOST_PLUS = re.compile(r"(?<=\d\d:\d\d)(:\d\d(?:\.\d+)?)? (\d\d(?::?\d\d)?)$")


@overload
def storable(value: str) -> str: ...
@overload
def storable(value: object) -> object: ...
def storable(value: object) -> object:
    """Replace NUL, which Postgres cannot hold, and lone surrogates, which UTF-8 cannot."""
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value) if isinstance(value, str) else value


def is_sendable(value: object) -> bool:
    """As JSON in UTF-8, which has no NaN and no lone surrogate."""
    try:
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        return False
    return True


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be empty")
    return text


def _iso_time(value: object) -> datetime:
    if isinstance(value, str):
        try:
            value = datetime.fromisoformat(_LOST_PLUS.sub(r"\1+\2", value.strip()[:64].upper()))
        except ValueError as error:
            raise ValueError(f"not a real ISO 8601 date or time ({storable(str(error))})") from None
        if not (_FIRST <= value <= _LAST if value.tzinfo else 1900 <= value.year < 2200):
            raise ValueError("the year must be from 1900 to 2199")
    if not isinstance(value, datetime):
        raise ValueError("must be an ISO 8601 time, such as 2026-03-02T09:30:00+01:00")
    return value


def _within_reach(moment: datetime) -> datetime:
    """Nearer the calendar's ends, a change of zone or a sum overflows. It is moved rather than
    refused, since speech can name such a day, and a log may already hold one."""
    return min(max(moment, _EARLIEST), _LATEST)


def to_utc(moment: datetime, zone: tzinfo) -> datetime:
    """A time given without an offset is read in `zone`."""
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


_Item = TypeVar("_Item")

Storable = BeforeValidator(storable)
Name = Annotated[str, Field(max_length=200), Storable]
Id = Annotated[str, Field(min_length=1, max_length=200), Storable]
Text = Annotated[str, Field(max_length=MAX_TEXT), Storable, AfterValidator(_not_blank)]
BigInt = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Time = Annotated[datetime, BeforeValidator(_iso_time)]
Instant = Annotated[AwareDatetime, AfterValidator(_within_reach)]
"""A time that one of her services has worked out."""
StorableDate = Annotated[
    date, AfterValidator(lambda day: min(max(day, _EARLIEST.date()), _LATEST.date()))
]


class Wire(BaseModel):
    model_config = ConfigDict(
        defer_build=True,  # No process uses them all.
        frozen=True,
        use_attribute_docstrings=True,
        validate_by_name=True,
        json_schema_serialization_defaults_required=True,
    )


class Page(Wire):
    limit: int = Field(100, ge=1, le=MAX_PAGE)
    offset: int = Field(0, ge=0, le=10**12)

    def cut_from(self, everything: list[_Item]) -> list[_Item]:
        return everything[self.offset : self.offset + self.limit]


class Period(Wire):
    since: Time | None = None
    """Inclusive."""
    until: Time | None = None
    """Exclusive."""

    def bounds(self, zone: tzinfo) -> tuple[datetime, datetime]:
        return (
            to_utc(self.since, zone) if self.since else datetime(1, 1, 2, tzinfo=UTC),
            to_utc(self.until, zone) if self.until else datetime(9999, 1, 1, tzinfo=UTC),
        )


class Health(Wire):
    status: Literal["ok"] = "ok"
    pending: int | None = None
    """Work still owed; 0 only when there is none."""
