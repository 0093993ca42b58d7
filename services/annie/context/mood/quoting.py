"""Quoting the owner."""

from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.core.wire.mood import Quote

_WHOLE_UP_TO = 160


def quote_of(row: Record, zone: ZoneInfo) -> Quote:
    """A short turn is given whole, since the rest of it often says what it was about."""
    text = row["text"]
    return Quote(
        segment=row["id"],
        quote=text.strip() if len(text) <= _WHOLE_UP_TO else text[row["starts"] : row["ends"]],
        said_at=row["said_at"].astimezone(zone),
        origin=row["origin"],
    )
