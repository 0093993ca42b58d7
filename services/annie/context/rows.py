"""Postgres gives times in UTC, and replies give them in the owner's zone."""

from datetime import datetime, tzinfo
from typing import Any

from asyncpg import Record


def in_zone(row: Record, zone: tzinfo) -> dict[str, Any]:
    return {
        column: value.astimezone(zone) if isinstance(value, datetime) else value
        for column, value in row.items()
    }
