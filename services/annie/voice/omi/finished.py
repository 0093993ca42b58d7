"""Omi's finished conversations and day summaries, as context wants them."""

import ast
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from annie.core.ids import derived_id
from annie.core.wire.fields import MAX_TEXT, to_utc
from annie.core.wire.heard import DaySummary, Heard, Turn
from annie.voice.omi.payloads import FinishedConversation, SummaryDelivery

_LONGEST_LITERAL = 100_000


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
            is_owner=bool(part.is_user),
            said_at=began + timedelta(seconds=part.start),
            ended_at=began + timedelta(seconds=part.start + part.seconds),
        )
    return Heard(
        route="omi-conversation", turns=list(turns.values()), finished=f"omi-{conversation.id}"
    )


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
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
