"""Erasing her files by name, since the owner may keep files of their own in the home."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

from filelock import FileLock, Timeout

from annie.core.backups import backup_folder
from annie.core.errors import AnnieError
from annie.core.files import sync_folder
from annie.core.settings import SETTINGS_FILE, Settings

# The log comes last: until it is gone, all that is made from it can be made again.
_ERASED = (
    *("postgres", "postgres.partial", "redis", "index", "spool", "listen", "audit", "logs"),
    *("entities", "SHADOWS.jsonl", "inbox", "journal", "IDENTITY.md", "before-restore-*"),
    *("backups.json", "log"),
)
_KEPT = (
    *(SETTINGS_FILE, "accounts.json", "accounts-to-connect.json", "mcp.json", "skills"),
    *("skills.json", "telegram-pairing-code", "credential-ages.json", "version.json", "run"),
)


def has_run_in(home: Path) -> bool:
    """A mistaken `ANNIE_HOME` may well have a folder named `inbox` or `log`."""
    return (home / "run").is_dir() and any(
        (home / name).exists() for name in (SETTINGS_FILE, "version.json", "run/command.lock")
    )


@contextmanager
def log_locked(home: Path) -> Iterator[None]:
    """A context that `annie up` did not start is not stopped by `annie down`."""
    try:
        with FileLock(home / "run" / "log.lock", timeout=0):
            yield
    except Timeout:
        raise AnnieError(f"Another process is using {home}. Stop it, and run this again.") from None


def erase_files(settings: Settings) -> list[str]:
    """Returns a sentence for whatever was left that may hold memories."""
    home = settings.home.resolve()
    spared = [
        form
        for folder in (backup_folder(settings), settings.cache)
        for form in (folder, folder.resolve())
    ]
    # Drafts of her files, and the work of a backup that was cut off, hold words too.
    found = [path for path in (home / "run").iterdir() if path.suffix != ".lock"]
    found += [path for name in _ERASED for path in (*home.glob(f".{name}.*"), *home.glob(name))]
    left = [
        f"{path.name} was a link to {path.resolve()}, which was not erased."
        for path in found
        if path.is_symlink()
    ]
    try:
        for path in found:
            _erase(path, spared)
    except OSError as error:
        raise AnnieError(
            f"Cannot erase {error.filename} ({error.strerror}). Mend that, and run this again."
        ) from error
    (home / "logs").mkdir(mode=0o700, exist_ok=True)
    sync_folder(home)
    if others := [
        path.name
        for path in sorted(home.iterdir())
        if path not in spared and not any(fnmatch(path.name, name) for name in _KEPT + _ERASED)
    ]:
        left.append(f"These are not hers, and were left in the home: {', '.join(others)}.")
    return left


def _erase(path: Path, spared: Sequence[Path]) -> None:
    if path in spared:
        return
    leads_to_spared = any(one.is_relative_to(path) for one in spared)
    if path.is_dir() and not path.is_symlink():
        for child in list(path.iterdir()):
            _erase(child, spared)
        if not (leads_to_spared or os.path.ismount(path)):
            path.rmdir()
    elif not leads_to_spared:
        path.unlink()
