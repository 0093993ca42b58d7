"""Ordering a restored home to forget what was forgotten after its backup was made."""

import os
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from annie.cli.backup.archive import Manifest
from annie.context.forgetting.roll import Roll, memory_id, roll_file, veiled
from annie.context.log.files import Log
from annie.context.log.records import Forgotten, Spoken, Told
from annie.core.errors import AnnieError

_IN_A_RECORD = 10_000


def roll_for(log: Path, folders: Iterable[Path]) -> Roll:
    """All that any of the folders knows to be forgotten of this log."""
    roll = Roll()
    if memory := memory_id(log):
        # The old home's folder may be another user's, which `Path.exists` would raise for.
        for file in filter(os.path.exists, {roll_file(folder, memory) for folder in folders}):
            try:
                roll = roll.joined(Roll.model_validate_json(file.read_bytes()))
            except (OSError, ValidationError):
                raise AnnieError(
                    f"{file}, the list of what she has forgotten, cannot be read. Put back a "
                    "good copy, or move it away to restore without it."
                ) from None
    return roll


def forget_again(
    folder: Path, roll: Roll, manifest: Manifest, now: datetime, zone: ZoneInfo
) -> int:
    """Logs the orders that the log lacks, and counts them. Context does the rest as it starts."""
    if roll == Roll():
        return 0
    log, spans = Log(folder), set(roll.spans)
    owed = {stone.id: stone for stone in roll.segments}

    def unveil(ids: Iterable[str]) -> None:
        for one in ids:
            if stone := owed.get(key := veiled(one)):
                owed[key] = stone.model_copy(update={"id": one})

    unveil(turn.id for heard in manifest.heard for turn in heard.turns)
    for record in log.read_from(1):
        change = record.change.spoken if isinstance(record.change, Told) else record.change
        if isinstance(change, Spoken):
            unveil(segment.id for segment in change.segments)
        elif isinstance(change, Forgotten):
            spans -= {change.span}
            for stone in change.segments:
                owed.pop(veiled(stone.id), None)
    stones = list(owed.values())
    for start in range(0, len(stones), _IN_A_RECORD):
        some = stones[start : start + _IN_A_RECORD]
        days = sorted({stone.said_at.astimezone(zone).date() for stone in some})
        log.append(Forgotten(segments=some, span=None, days=days), now)
    for span in sorted(spans):
        log.append(Forgotten(segments=[], span=span, days=[]), now)
    return len(stones) + len(spans)
