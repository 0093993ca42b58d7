"""What the services need to know of the backups, which the command line makes."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pydantic import Field, ValidationError

from annie.core.background import Bell, every, repeating
from annie.core.errors import AnnieError
from annie.core.settings import Settings
from annie.core.wire.fields import Wire

NIGHTLY_COMMAND = ("-m", "annie", "backups", "nightly", "--json")
"""Python's arguments. It prints one `Night`, and exits with 1 if that has a `trouble`."""
HOME_ID = r"^[0-9a-f]{8}$"
RECORD = "backups.json"
SIGNPOST = "annie-backups.txt"
"""She leaves it in the backup folder. Without it, the folder may be a bare mount point."""

_LOOK_SECONDS = 15


class Night(Wire):
    """How a nightly backup went. It holds no content."""

    backed_up: bool = False
    records: int = 0
    size: int = 0
    """In bytes."""
    removed: int = 0
    """How many earlier backups were deleted."""
    drilled: bool | None = None
    """Whether the drill passed, on a night when one was due."""
    trouble: str | None = None
    """For the owner: what is wrong, and what to do."""


class LastBackup(Wire):
    at: datetime
    file: Path
    size: int
    is_encrypted: bool
    records: int
    memory: str | None
    """Which log it holds."""
    erased: int
    """How far forgetting had got."""


class BackupRecord(Wire):
    home: str = Field(default_factory=lambda: secrets.token_hex(4), pattern=HOME_ID)
    """In the name of each backup that this home made. A restored home has a new one."""
    folders: list[Path] = Field(default_factory=list)
    """Those in which she has left a signpost."""
    last: LastBackup | None = None
    trouble: str | None = None
    """Why the latest nightly backup failed, if it did."""
    drilled_at: datetime | None = None
    """When a drill last passed."""
    drill_trouble: str | None = None
    made: list[str] = Field(default_factory=list)
    """The names of the backups that she may delete, in the order in which she made them."""
    outdated: list[str] = Field(default_factory=list)
    """Those of them that may hold what has been forgotten since."""
    place: Path | None = None
    """Where the home was. A copy of a home has its record too."""


def backup_folder(settings: Settings) -> Path:
    """By default beside the home: as private as it is, and out of the reach of a reset."""
    return settings.backup_folder or Path(f"{settings.home}-backups")


def read_record(home: Path) -> BackupRecord:
    """One that is lost or damaged starts afresh, which only ever spares backups."""
    try:
        return BackupRecord.model_validate_json((home / RECORD).read_bytes())
    except (FileNotFoundError, ValidationError):
        return BackupRecord()


def takeover_note(folder: Path, home_id: str) -> Path:
    return folder / f"taken-over-{home_id}.txt"


def refuse_if_taken_over(settings: Settings) -> None:
    with suppress(OSError):  # A failing backup disk must not stop her.
        note = takeover_note(backup_folder(settings), read_record(settings.home).home)
        if note.exists():
            raise AnnieError(
                "A standby has taken over from this home, and two must not both act. "
                f"To use this one again, stop the standby and delete {note}."
            )


async def unless_taken_over(
    main: Callable[[Settings, asyncio.Event], Awaitable[None]],
    settings: Settings,
    stopping: asyncio.Event,
) -> None:
    """Run a service. With a standby's note it does not start, or it drains; and then it fails."""
    refusals: list[AnnieError] = []
    looked = Bell()

    async def look() -> None:
        try:
            await asyncio.to_thread(refuse_if_taken_over, settings)
        except AnnieError as refusal:
            refusals.append(refusal)
            stopping.set()
        looked.ring()

    async with repeating(takeover=every(_LOOK_SECONDS, look)):
        await looked.wait(_LOOK_SECONDS)  # A share that hangs must not keep her from starting.
        if not refusals:
            await main(settings, stopping)
    if refusals:
        raise refusals[0]
