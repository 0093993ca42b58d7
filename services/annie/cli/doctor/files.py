"""The checks of what lies in the home."""

import os
import shlex
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from annie.cli.backup.contents import SPOOL
from annie.cli.credentials.ages import OLD, old_credentials
from annie.cli.doctor.report import Advice, Checks, raising
from annie.context.log.files import count_records
from annie.core.clock import Clock
from annie.core.errors import AnnieError
from annie.core.settings import SETTINGS_FILE, Settings

_LEAST_FREE_BYTES = 500_000_000
_GRAVE = (SETTINGS_FILE, "accounts.json", "mcp.json", "log", "spool", "postgres", "redis")
_OTHERS_ENTER = stat.S_IXGRP | stat.S_IXOTH
_OTHERS_USE = stat.S_IRGRP | stat.S_IROTH | stat.S_IWGRP | stat.S_IWOTH


def check_disk(settings: Settings) -> str:
    free = shutil.disk_usage(settings.home).free
    if free < _LEAST_FREE_BYTES:
        raise AnnieError(f"Only {free / 1e6:.0f} MB are free. Make room for {settings.home}.")
    return f"{free / 1e9:.1f} GB free"


def check_permissions(settings: Settings) -> str:
    home = settings.home
    mend = f"Run `chmod 700 {shlex.quote(str(home))}`."
    for path in (home, *(home / name for name in _GRAVE)):
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise AnnieError(
                f"She cannot write {path}. Make it yours, with `chown -R` and `chmod -R u+rw`."
            )
    if home.stat().st_mode & stat.S_IWOTH:
        raise AnnieError(f"Any user of this machine can change {home}. {mend}")
    exposed = [file.relative_to(home) for file in _open_to_others(home)]
    if grave := [file for file in exposed if file.parts[0] in _GRAVE]:
        raise AnnieError(f"Other users of this machine can read {grave[0]}. {mend}")
    if exposed:
        raise Advice(f"Other users of this machine can read {exposed[0]}. {mend}")
    return "no other user can read her files"


def _open_to_others(folder: Path) -> Iterator[Path]:
    """Whatever its own mode, a file is safe behind a folder that is closed."""
    with suppress(FileNotFoundError):  # She renames files as she works.
        if folder.stat().st_mode & _OTHERS_ENTER:
            for path in sorted(folder.iterdir()):
                if path.is_dir() and not path.is_symlink():
                    yield from _open_to_others(path)
                elif path.is_file() and (found := path.stat()).st_size:
                    yield from [path] * bool(found.st_mode & _OTHERS_USE)


def credential_checks(settings: Settings, clock: Clock) -> Checks:
    old = [raising(Advice(sentence)) for sentence in old_credentials(settings, clock)]
    return [("credentials", one) for one in old or [lambda: f"none is {OLD.days} days old"]]


def check_log(settings: Settings) -> str:
    return f"{count_records(settings.home / 'log'):,} records, each with its checksum"


def check_spool(settings: Settings) -> str:
    file = settings.home / SPOOL
    try:
        with closing(sqlite3.connect(file, timeout=30)) as spool:
            (found,) = spool.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        found = str(error)
    if found != "ok":
        raise AnnieError(f"{found}. Stop her, move {file} away, and enrol the voices again.")
    return "sound"
