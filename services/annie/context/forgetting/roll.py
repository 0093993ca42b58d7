"""A list beside the backups of what was forgotten, so that restoring an older one forgets it too.

It is not encrypted, so it holds only times, lengths and digests of ids.
"""

import asyncio
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import structlog
from pydantic import Field, ValidationError

from annie.context.log import lines
from annie.context.log.records import Tombstone
from annie.core.backups import SIGNPOST, backup_folder
from annie.core.database import Pool
from annie.core.files import replace_file
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.core.wire.fields import Wire

log = structlog.get_logger()

TOMBSTONES = "SELECT segment AS id, said_at, ended_at, length, route FROM context.tombstones"
SPANS = "SELECT since, until FROM context.forgotten_spans"

_VEIL = "forgotten:"
_PATIENCE_SECONDS = 20


class Roll(Wire):
    segments: list[Tombstone] = Field(default_factory=list)
    spans: list[tuple[datetime, datetime]] = Field(default_factory=list)

    def joined(self, other: "Roll") -> "Roll":
        stones = {veiled(stone.id): stone for stone in (*other.segments, *self.segments)}
        return Roll(
            segments=[stones[key].model_copy(update={"id": key}) for key in sorted(stones)],
            spans=sorted({*self.spans, *other.spans}),
        )


def veiled(segment_id: str) -> str:
    """An id that the owner chose can itself tell something."""
    return segment_id if segment_id.startswith(_VEIL) else _VEIL + derived_id(segment_id)


def memory_id(folder: Path) -> str | None:
    """What tells a log from any other, through every forgetting and restore: when it began."""
    for file in sorted(folder.glob("*.jsonl"))[:1]:
        with file.open("rb") as stored:
            if lines.seq_of(first := stored.readline()):
                return derived_id(lines.decode(first).stored_at.timestamp())[:8]
    return None


def roll_file(folder: Path, memory: str) -> Path:
    return folder / f"forgotten-{memory}.json"


def add_to_roll(settings: Settings, roll: Roll) -> None:
    """It only grows, since a home that was restored may know less than the roll does."""
    folder, memory = backup_folder(settings), memory_id(settings.home / "log")
    if not (memory and (folder / SIGNPOST).exists()):
        return
    file, known = roll_file(folder, memory), Roll()
    with suppress(FileNotFoundError, ValidationError):
        known = Roll.model_validate_json(file.read_bytes())
    if (joined := known.joined(roll)) != known:
        replace_file(file, joined.model_dump_json().encode())


async def tell_the_backups(settings: Settings, pool: Pool) -> None:
    """A disk that is away must not hold up forgetting. The nightly backup makes up for it."""
    stones, spans = await pool.fetch(TOMBSTONES), await pool.fetch(SPANS)

    def add() -> None:
        segments = [Tombstone(**stone) for stone in stones]
        add_to_roll(settings, Roll(segments=segments, spans=[tuple(span) for span in spans]))

    try:
        await asyncio.wait_for(asyncio.to_thread(add), _PATIENCE_SECONDS)
    except OSError as error:
        log.warning("roll_not_written", error=error)
