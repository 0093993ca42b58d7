"""The pendant's audio in the spool. It comes with no time or sequence number, only an arrival."""

import hashlib
from dataclasses import dataclass

from annie.voice.spool.store import Database, read_note, write_note

_RETRY_SECONDS = 60
_BREAK_SECONDS = 10
# Omi's longest period is 120 s, and the last second of a burst is what dates its first.
_LOOK_AHEAD = 600
_BUFFER_SECONDS = 60


@dataclass(frozen=True)
class Buffer:
    """The oldest stretch of unbroken audio."""

    chunks: list[tuple[int, int]]
    """The `seq` and the number of samples of each."""
    pcm: bytes
    rate: int
    began_at: float
    last_arrival: float
    is_full: bool
    is_cut_off: bool
    """What follows it is after a break, or at another rate."""


def take_audio(database: Database, pcm: bytes, rate: int, now: float, *, may_be_retry: bool) -> int:
    """Returns the number of chunks, of a second at most, that were spooled."""
    # Omi retries a delivery before it sends the next, and no microphone repeats itself exactly.
    digest = hashlib.sha256(pcm).hexdigest()
    last_digest, last_at = read_note(database, "last_audio") or (None, 0)
    write_note(database, "last_audio", (digest, now))
    if may_be_retry and digest == last_digest and now - last_at < _RETRY_SECONDS and any(pcm):
        return 0
    whole = memoryview(pcm)[: len(pcm) // 2 * 2]
    seconds = [whole[start : start + 2 * rate] for start in range(0, len(whole), 2 * rate)]
    database.executemany(
        "INSERT INTO chunks (rate, samples, arrived_at, pcm) VALUES (?, ?, ?, ?)",
        [(rate, len(second) // 2, now, second) for second in seconds],
    )
    return len(seconds)


def oldest_buffer(database: Database) -> Buffer | None:
    rows = database.execute(
        "SELECT seq, rate, samples, arrived_at FROM chunks ORDER BY seq LIMIT ?", (_LOOK_AHEAD,)
    ).fetchall()
    if not rows:
        return None
    # A chunk ended no later than it arrived, and no later than the next one began.
    spans: list[tuple[float, float]] = []
    for row in reversed(rows):
        end = min(row["arrived_at"], spans[-1][0]) if spans else row["arrived_at"]
        spans.append((end - row["samples"] / row["rate"], end))
    spans.reverse()

    rate, count, samples, is_cut_off = rows[0]["rate"], 1, rows[0]["samples"], False
    while count < len(rows) and samples < _BUFFER_SECONDS * rate:
        if rows[count]["rate"] != rate or spans[count][0] - spans[count - 1][1] > _BREAK_SECONDS:
            is_cut_off = True
            break
        samples += rows[count]["samples"]
        count += 1
    sound = database.execute("SELECT pcm FROM chunks ORDER BY seq LIMIT ?", (count,))
    return Buffer(
        chunks=[(row["seq"], row["samples"]) for row in rows[:count]],
        pcm=b"".join(row["pcm"] for row in sound),
        rate=rate,
        began_at=spans[count - 1][1] - samples / rate,
        last_arrival=rows[-1]["arrived_at"],
        is_full=samples >= _BUFFER_SECONDS * rate,
        is_cut_off=is_cut_off,
    )


def discard(database: Database, buffer: Buffer, samples: int) -> None:
    """Delete the first `samples` of the buffer."""
    for seq, length in buffer.chunks:
        if samples >= length:
            database.execute("DELETE FROM chunks WHERE seq = ?", (seq,))
        elif samples > 0:
            database.execute(
                "UPDATE chunks SET samples = samples - ?, pcm = substr(pcm, ?) WHERE seq = ?",
                (samples, 2 * samples + 1, seq),
            )
        samples -= length
