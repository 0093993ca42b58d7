"""A second home that takes over from the backups that were shipped to it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from annie.cli.backup.archive import Damaged, Passphrase, disk_errors
from annie.cli.backup.folder import backups_in
from annie.cli.backup.restoring import Restored, restore
from annie.core.backups import takeover_note
from annie.core.clock import Clock
from annie.core.errors import AnnieError
from annie.core.files import replace_file
from annie.core.settings import Settings


def candidates(source: Path) -> list[Path]:
    """The backups to try, the newest first."""
    if source.is_file():
        return [source]
    found = backups_in(source)
    # A home that was replaced is still worth taking over from if it is the only one.
    found = [one for one in found if not takeover_note(source, one.home).exists()] or found
    if not found:
        raise AnnieError(f"There is no nightly backup in {source}. Is its disk mounted?")
    if len({one.home for one in found}) > 1:
        raise AnnieError(
            f"{source} holds the backups of several homes. Name the file to take over from; "
            f"the newest is {found[0].file}."
        )
    return [one.file for one in found]


def take_over(
    settings: Settings,
    clock: Clock,
    files: list[Path],
    passphrase: Passphrase,
    passed_over: Callable[[AnnieError], object],
) -> tuple[Restored, Path | None]:
    """Restores the first that is whole, since the newest may have been on its way.

    Also returns the note that tells the old home to stand down, unless it is too old to read one.
    """
    asked_once = cache(passphrase)
    for file in files:
        try:
            restored = restore(settings, clock, file, asked_once)
        except Damaged as error:
            passed_over(error)
            continue
        if not restored.manifest.home:
            return restored, None
        note = takeover_note(file.parent, restored.manifest.home)
        text = f"A standby took over from {file.name} at {clock.now():%Y-%m-%d %H:%M} UTC.\n"
        with disk_errors(f"She is restored, but the old home is not told: cannot write {note}"):
            replace_file(note, text.encode())
        return restored, note
    raise AnnieError("No backup is whole, so nothing was changed.")
