"""Live fragments: knowing a retry, giving each a time, and joining them into sentences."""

import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import get_args

from annie.core.ids import derived_id
from annie.core.wire.heard import Heard, Turn
from annie.core.wire.omi import Fragment
from annie.core.words import ends_sentence, is_unspaced
from annie.voice.manners.attention import HELD_FOR
from annie.voice.manners.filter import Manners
from annie.voice.spool.store import Database, Shelf, is_first_sight, read_note, write_note

# Without an id, the same words at the same offsets are a retry only for a few minutes. A
# fragment's words are kept as long, so that its sentence can be sent again if it grows.
RETRY_SECONDS = 300
_UNIQUE_ID_SECONDS = 7 * 86_400
_PAUSE_SECONDS = 2.5  # In the speech: a pause this long ends a sentence.
_QUIET_SECONDS = 2  # In deliveries: an unfinished sentence is sent after this long.
_LONGEST_SENTENCE = 400
_FALLS_BACK_SECONDS = 5
_GREATEST_DELAY_SECONDS = 90


@dataclass
class _Timeline:
    """Omi counts from the start of its conversation and sends no time; `origin` is that start."""

    origin: float
    start: float
    end: float
    said_at: float
    arrived_at: float


def take_fragments(
    database: Database,
    fragments: Sequence[Fragment],
    now: float,
    owner: str,
    gap: float,
    shelf: Shelf,
) -> int:
    """Returns how many were new."""
    noted = read_note(database, "timeline")
    timeline = _Timeline(**noted) if noted else None
    latest = max((fragment.start + fragment.seconds for fragment in fragments), default=0)
    taken = 0
    for fragment in fragments:
        speaker = fragment.speaker_for(owner)
        if not fragment.text.strip() or _is_retry(database, fragment, speaker, now, shelf):
            continue
        taken += 1
        if _lengthen(database, fragment, now, shelf):
            continue
        opens = timeline is not None and _opens_conversation(timeline, fragment, gap)
        timeline = _advance(timeline, fragment, opens, now - latest, now)
        sentence = (
            not opens and _open_sentence(database, fragment, speaker, now, shelf)
        ) or _new_sentence(database, fragment, now)
        database.execute(
            f"INSERT INTO {shelf}.fragments (omi_id, sentence, text, speaker, is_owner, start, "
            '"end", said_at, arrived_at, opens) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
            (
                *(fragment.id, sentence, fragment.text.strip(), speaker, bool(fragment.is_user)),
                *(fragment.start, fragment.start + fragment.seconds, timeline.said_at, now, opens),
            ),
        )
    if timeline and taken:
        write_note(database, "timeline", asdict(timeline))
    return taken


def release_sentences(
    database: Database, manners: Manners, now: float, everything: bool, shelf: Shelf = "main"
) -> int:
    """Send on each sentence that is complete, or has waited long enough. Returns how many."""
    waiting = database.execute(
        f"SELECT sentence FROM {shelf}.fragments WHERE NOT sent GROUP BY sentence ORDER BY min(seq)"
    ).fetchall()
    turns = []
    for number, (sentence,) in enumerate(waiting, 1):
        parts = _parts(database, sentence, shelf)
        turn = _turn(parts)
        may_grow = number == len(waiting) and not ends_sentence(turn.text)
        if everything or not may_grow or not 0 <= now - parts[-1]["arrived_at"] < _QUIET_SECONDS:
            turns.append(turn)
            database.execute(
                f"UPDATE {shelf}.fragments SET sent = 1 WHERE sentence = ?", (sentence,)
            )
    if turns:
        kept = manners.pass_on(database, Heard(route="omi-transcript", turns=turns)).turns
        if shelf == "main" and manners.may_withhold(database, ()):
            # The level changed while these waited on disk.
            drop_sentences(database, {turn.id for turn in turns if turn not in kept})
    database.execute(
        "DELETE FROM main.fragments WHERE sentence IN (SELECT sentence FROM main.fragments "
        "GROUP BY sentence HAVING min(sent) AND max(arrived_at) < ?)",
        (now - RETRY_SECONDS,),
    )
    database.execute(
        "DELETE FROM brief.fragments WHERE sentence IN "
        "(SELECT sentence FROM brief.fragments WHERE arrived_at <= ?)",
        (now - HELD_FOR.total_seconds(),),
    )
    return len(turns)


def drop_sentences(database: Database, ids: Collection[str]) -> None:
    """Forgotten ones, which would otherwise wait here for a retry."""
    for shelf in get_args(Shelf):
        database.executemany(f"DELETE FROM {shelf}.fragments WHERE sentence = ?", zip(ids))


def _is_retry(
    database: Database, fragment: Fragment, speaker: str | None, now: float, shelf: Shelf
) -> bool:
    if fragment.unique_id:
        digest = derived_id(fragment.unique_id, fragment.text)
        return not is_first_sight(database, digest, now, _UNIQUE_ID_SECONDS, shelf)
    digest = derived_id(fragment.id, speaker, fragment.start, fragment.end, fragment.text)
    return not is_first_sight(database, digest, now, RETRY_SECONDS, shelf)


def _lengthen(database: Database, fragment: Fragment, now: float, shelf: Shelf) -> bool:
    """A known id with other words replaces its earlier self."""
    changed = database.execute(
        f'UPDATE {shelf}.fragments SET text = ?, "end" = max("end", ?), arrived_at = ?, sent = 0 '
        "WHERE omi_id = ? AND (? OR abs(start - ?) < 1)",
        (
            fragment.text.strip(),
            fragment.end,
            now,
            fragment.id,
            bool(fragment.unique_id),
            fragment.start,
        ),
    )
    return changed.rowcount > 0


def _opens_conversation(timeline: _Timeline, fragment: Fragment, gap: float) -> bool:
    fell_back = fragment.start < min(timeline.start - _FALLS_BACK_SECONDS, 2 * _FALLS_BACK_SECONDS)
    return fell_back or fragment.start - timeline.end >= gap


def _advance(
    timeline: _Timeline | None, fragment: Fragment, opens: bool, origin: float, now: float
) -> _Timeline:
    """`origin` is where this delivery alone would put the start, had it come without delay."""
    if timeline and not opens and origin - timeline.origin < _GREATEST_DELAY_SECONDS:
        origin = timeline.origin
    said_at = min(origin + fragment.start, now)
    if timeline and timeline.arrived_at <= now:
        said_at = max(said_at, timeline.said_at + 0.001)  # Keep the order, however fast they come.
    return _Timeline(origin, fragment.start, fragment.start + fragment.seconds, said_at, now)


def _open_sentence(
    database: Database, fragment: Fragment, speaker: str | None, now: float, shelf: Shelf
) -> str | None:
    """The sentence that this fragment continues, if any."""
    last = database.execute(f"SELECT * FROM {shelf}.fragments ORDER BY seq DESC LIMIT 1").fetchone()
    if not last or last["speaker"] != speaker or ends_sentence(last["text"]):
        return None
    follows = last["start"] <= fragment.start < last["end"] + _PAUSE_SECONDS
    is_recent = now - last["arrived_at"] < _GREATEST_DELAY_SECONDS
    length = sum(len(part["text"]) for part in _parts(database, last["sentence"], shelf))
    return last["sentence"] if follows and is_recent and length < _LONGEST_SENTENCE else None


def _new_sentence(database: Database, fragment: Fragment, now: float) -> str:
    """It takes the id of its first fragment, as Omi's finished conversation will."""
    if fragment.unique_id and is_first_sight(database, fragment.unique_id, now, _UNIQUE_ID_SECONDS):
        return fragment.unique_id
    return f"omi-{derived_id(fragment.model_dump(), now)}"


def _parts(database: Database, sentence: str, shelf: Shelf) -> list[sqlite3.Row]:
    return database.execute(
        f"SELECT * FROM {shelf}.fragments WHERE sentence = ? ORDER BY seq", (sentence,)
    ).fetchall()


def _turn(parts: list[sqlite3.Row]) -> Turn:
    first, last = parts[0], parts[-1]
    text = first["text"]
    for part in parts[1:]:
        attaches = part["text"][0] in ",.;:!?%)" or (
            is_unspaced(text[-1]) and is_unspaced(part["text"])
        )
        text += part["text"] if attaches else f" {part['text']}"
    ended_at = min(first["said_at"] + last["end"] - first["start"], last["arrived_at"])
    return Turn(
        id=first["sentence"],
        text=text,
        speaker=first["speaker"],
        is_owner=first["is_owner"],
        said_at=datetime.fromtimestamp(first["said_at"], UTC),
        ended_at=datetime.fromtimestamp(max(ended_at, first["said_at"]), UTC),
        opens_conversation=first["opens"],
    )
