"""Ids that derive from their input, so that a replay makes the same ones."""

import hashlib
import json
import secrets

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None can be mistaken for another."""


def derived_id(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:24]


def segment_of(task_id: str) -> str:
    """The id under which a task's message is remembered, so that a rerun stores nothing twice."""
    return f"chat-{task_id}"


def own_number(*parts: object) -> int:
    """In place of an update's id, for a letter that answers none. Telegram's are never negative."""
    return -int(derived_id(*parts)[:15], 16)


def new_code(length: int) -> str:
    """A secret for a person to type."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))
