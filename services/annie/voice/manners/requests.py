"""Requests wait in the spool until they are answered, each once however many routes carried it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from difflib import SequenceMatcher

from annie.core.wire.listening import SpokenRequest
from annie.core.words import FUNCTION_WORDS, ends_sentence, folded_words
from annie.voice.spool.store import Database

_GROWS_FOR_SECONDS = 3
_KEPT_SECONDS = 300
_SAME_MOMENT_SECONDS, _ROUTES_APART_SECONDS = 2, 120
_THE_SAME_WORDS, _MISHEARD = 0.85, 0.65


def add_request(database: Database, request: SpokenRequest, route: str, now: float) -> bool:
    """One that stops in mid-sentence waits for its end. Returns whether it is new."""
    due_at = now + _GROWS_FOR_SECONDS * (not ends_sentence(request.text))
    if database.execute("SELECT 1 FROM requests WHERE id = ?", (request.id,)).fetchone():
        database.execute(
            "UPDATE requests SET text = ?, due_at = ? WHERE id = ? AND NOT answered",
            (request.text, due_at, request.id),
        )
        return False
    said_at = request.said_at.timestamp()
    for other in database.execute(
        "SELECT * FROM requests WHERE route <> ? AND is_thought = ? AND abs(said_at - ?) < ?",
        (route, request.is_thought, said_at, _ROUTES_APART_SECONDS),
    ).fetchall():
        is_then = abs(other["said_at"] - said_at) < _SAME_MOMENT_SECONDS
        if _likeness(other["text"], request.text) >= (_MISHEARD if is_then else _THE_SAME_WORDS):
            database.execute(  # Only a route that brings sound can tell a whisper.
                "UPDATE requests SET is_whispered = is_whispered OR ? WHERE id = ?",
                (request.is_whispered, other["id"]),
            )
            return False
    database.execute(
        "INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
        (
            *(request.id, route, request.text, said_at, due_at),
            *(request.is_whispered, request.is_thought),
        ),
    )
    return True


def next_request(database: Database, *, whispered: bool) -> tuple[SpokenRequest, float] | None:
    """The oldest that is unanswered, and when it is due."""
    row = database.execute(
        "SELECT * FROM requests WHERE NOT answered AND is_whispered = ? ORDER BY rowid LIMIT 1",
        (whispered,),
    ).fetchone()
    if row is None:
        return None
    said_at = datetime.fromtimestamp(row["said_at"], UTC)
    return SpokenRequest(**dict(row) | {"said_at": said_at}), row["due_at"]


def mark_answered(database: Database, request_id: str) -> None:
    database.execute("UPDATE requests SET answered = 1 WHERE id = ?", (request_id,))


def drop_answered(database: Database, now: float) -> None:
    database.execute("DELETE FROM requests WHERE answered AND due_at < ?", (now - _KEPT_SECONDS,))


def forget_requests(database: Database, spans: Sequence[tuple[datetime, datetime]]) -> None:
    """They have no segment ids, so any order to forget takes the words of those answered."""
    database.executemany(
        "UPDATE requests SET answered = 1 WHERE said_at BETWEEN ? AND ?",
        [(since.timestamp(), until.timestamp()) for since, until in spans],
    )
    database.execute("UPDATE requests SET text = '' WHERE answered")


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, _gist(one), _gist(other)).ratio()


def _gist(text: str) -> str:
    words = folded_words(text)
    return " ".join([word for word in words if word not in FUNCTION_WORDS] or words)
