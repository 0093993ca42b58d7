"""Omi's day summaries, as context wants them."""

import ast
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from annie.core.wire.fields import MAX_TEXT, to_utc
from annie.core.wire.heard import DaySummary, Heard
from annie.voice.omi.payloads import SummaryDelivery

_LONGEST_LITERAL = 100_000


def heard_summary(delivery: SummaryDelivery, now: datetime, zone: ZoneInfo) -> Heard:
    fields = delivery.summary_json or _printed_dict(delivery.summary or "")
    day = to_utc(delivery.created_at or now, UTC).astimezone(zone).date()
    with suppress(ValueError):
        day = date.fromisoformat(str(fields.get("date")))
    lines = [line for name in ("headline", "overview") if isinstance(line := fields.get(name), str)]
    text = "\n".join(lines) or delivery.summary or ""
    return Heard(route="omi-conversation", summary=DaySummary(day=day, text=text[:MAX_TEXT]))


def _printed_dict(text: str) -> dict[str, Any]:
    try:
        value = ast.literal_eval(text) if len(text) <= _LONGEST_LITERAL else None
    except (ValueError, TypeError, OverflowError, SyntaxError, MemoryError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
