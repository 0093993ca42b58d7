"""What the services need to know of the backups, which the command line makes."""

from pathlib import Path

from annie.core.settings import Settings
from annie.core.wire.fields import Wire

NIGHTLY_COMMAND = ("-m", "annie", "backups", "nightly", "--json")
"""Python's arguments. It prints one `Night`, and exits with 1 if that has a `trouble`."""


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


def backup_folder(settings: Settings) -> Path:
    """By default beside the home: as private as it is, and out of the reach of a reset."""
    return settings.backup_folder or Path(f"{settings.home}-backups")
