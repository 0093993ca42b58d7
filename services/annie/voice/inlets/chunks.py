"""Sound in the spool, stream by stream."""

import hashlib
import sqlite3
from dataclasses import dataclass

from annie.voice.inlets.sources import Piece, Stream
from annie.voice.spool.store import Database, read_note, write_note

_RETRY_SECONDS = 60
# Omi's longest period is 120 s, and the last second of a burst is what dates its first.
_LOOK_AHEAD = 600
_BUFFER_SECONDS = 60


@dataclass(frozen=True)
class Buffer:
    """A stream's oldest stretch of unbroken audio."""

    stream: Stream
    chunks: list[tuple[int, int]]
    """The `seq` and the number of samples of each."""
    rate: int
    began_at: float
    last_arrival: float
    is_full: bool
    is_cut_off: bool
    """The sender ended it, or what follows is after a break or at another rate."""

    @property
    def samples(self) -> int:
        return sum(samples for _, samples in self.chunks)


def take_audio(
    database: Database, pcm: bytes, rate: int, now: float, piece: Piece, key: str | None
) -> int:
    """Returns the number of chunks, of a second at most, that were spooled."""
    if _is_retry(database, pcm, now, piece.source, key):
        return 0
    whole, second = memoryview(pcm)[: len(pcm) // 2 * 2], 2 * rate
    parts = [whole[start : start + second] for start in range(0, len(whole), second)]
    if piece.is_last:
        parts.append(whole[:0])
    database.executemany(
        "INSERT INTO chunks (source, is_late, rate, samples, arrived_at, age, is_last, pcm) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(*piece.stream, rate, len(part) // 2, now, piece.age, not part, part) for part in parts],
    )
    return len(parts)


def _is_retry(database: Database, pcm: bytes, now: float, source: str, key: str | None) -> bool:
    """A sender retries a piece before it sends the next, and no microphone repeats itself."""
    mark = key or hashlib.sha256(pcm).hexdigest()
    last_mark, last_at = read_note(database, f"last_audio:{source}") or (None, 0)
    write_note(database, f"last_audio:{source}", (mark, now))
    return mark == last_mark and (bool(key) or (now - last_at < _RETRY_SECONDS and any(pcm)))


def oldest_buffers(database: Database, *, prompt: bool) -> list[Buffer]:
    rows = database.execute("SELECT DISTINCT source, is_late FROM chunks").fetchall()
    streams = [Stream(source, bool(is_late)) for source, is_late in rows]
    return [_oldest_buffer(database, stream) for stream in streams if stream.is_prompt == prompt]


def _oldest_buffer(database: Database, stream: Stream) -> Buffer:
    rows = database.execute(
        "SELECT seq, rate, samples, arrived_at, age, is_last FROM chunks "
        "WHERE source = ? AND is_late = ? ORDER BY seq LIMIT ?",
        (*stream, _LOOK_AHEAD),
    ).fetchall()
    spans = _spans(rows)
    rate, count, samples = rows[0]["rate"], 1, rows[0]["samples"]
    is_cut_off = bool(rows[0]["is_last"])
    while count < len(rows) and samples < _BUFFER_SECONDS * rate and not is_cut_off:
        gap = spans[count][0] - spans[count - 1][1]
        is_cut_off = rows[count]["rate"] != rate or gap > stream.rhythm.longest_gap
        if not is_cut_off:
            samples += rows[count]["samples"]
            is_cut_off = bool(rows[count]["is_last"])
            count += 1
    # The mark of the end can come a while after the sound, so it does not date it.
    last = count - 2 if count > 1 and rows[count - 1]["is_last"] else count - 1
    return Buffer(
        stream=stream,
        chunks=[(row["seq"], row["samples"]) for row in rows[:count]],
        rate=rate,
        began_at=spans[last][1] - samples / rate,
        last_arrival=rows[-1]["arrived_at"],
        is_full=samples >= _BUFFER_SECONDS * rate,
        is_cut_off=is_cut_off,
    )


def _spans(rows: list[sqlite3.Row]) -> list[tuple[float, float]]:
    """A chunk ended no later than its sender says, and no later than the next one began."""
    spans: list[tuple[float, float]] = []
    for row in reversed(rows):
        end = row["arrived_at"] - row["age"]
        end = min(end, spans[-1][0]) if spans else end
        spans.append((end - row["samples"] / row["rate"], end))
    return spans[::-1]


def sound_of(database: Database, buffer: Buffer) -> bytes:
    rows = database.execute(
        "SELECT pcm FROM chunks WHERE source = ? AND is_late = ? AND seq <= ? ORDER BY seq",
        (*buffer.stream, buffer.chunks[-1][0]),
    )
    return b"".join(row["pcm"] for row in rows)


def newest_chunk(database: Database, stream: Stream) -> int | None:
    query = "SELECT max(seq) FROM chunks WHERE source = ? AND is_late = ?"
    newest: int | None = database.execute(query, stream).fetchone()[0]
    return newest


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
