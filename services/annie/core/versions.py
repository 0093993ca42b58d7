"""`version.json`: which Annie last ran a home, so that an older one leaves it alone."""

import hashlib
import re
import sys
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from annie.core.errors import AnnieError
from annie.core.files import replace_file
from annie.core.migrations import NEWER_HOME
from annie.core.wire.fields import Wire

FILE = "version.json"
LOG_FORMAT = 3
POSTGRES = 18
"""The major version that a new home gets. A home keeps the one that made its data folder."""

_PACKAGE = Path(__file__).parents[1]
_LINE_FORMAT = re.compile(rb'\n\{"format":(\d{1,9}),"seq":')


class Version(Wire):
    code: str = ""
    formats: dict[str, int]


def migrations_of(schema: str) -> Path:
    return _PACKAGE / schema / "migrations"


def formats() -> dict[str, int]:
    """The newest of each that this code can read: the log's, and each service's migration."""
    folders = sorted(_PACKAGE.glob("*/migrations"))
    migrations = {folder.parent.name: len(list(folder.glob("*.sql"))) for folder in folders}
    return {"log": LOG_FORMAT, "postgres": POSTGRES} | migrations


@cache
def code_digest() -> str:
    """By content, since a checkout has no version number of its own and a wheel has no commit."""
    digest = hashlib.sha256()
    for file in sorted(_PACKAGE.rglob("*.*")):
        name = file.relative_to(_PACKAGE)
        is_made_here = {"__pycache__", "built"} & set(name.parts) or file.name.startswith(".")
        if not is_made_here and file.is_file():
            digest.update(bytes(name) + file.read_bytes())
    # scripts/install.sh changes this with the dependencies.
    if (stamp := Path(sys.prefix, "installed")).exists():
        digest.update(stamp.read_bytes())
    return digest.hexdigest()[:16]


def recorded_version(home: Path) -> Version | None:
    file = home / FILE
    try:
        return Version.model_validate_json(file.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise AnnieError(f"Cannot read {file} ({error.strerror}).") from error
    except ValidationError:
        raise AnnieError(f"{file} is damaged. Delete it: `annie up` writes it again.") from None


def record_version(home: Path) -> None:
    version = Version(code=code_digest(), formats=formats())
    if version != recorded_version(home):
        replace_file(home / FILE, f"{version.model_dump_json(indent=2)}\n".encode())


def refuse_newer(home: Path) -> None:
    """Only reads."""
    if version := recorded_version(home):
        known = formats()
        if any(number > known.get(name, 0) for name, number in version.formats.items()):
            raise AnnieError(NEWER_HOME)


def refuse_early_upgrade(home: Path, service: str) -> None:
    """After `git pull`, the supervisor would restart a service on code that migrates the home."""
    version = recorded_version(home)
    is_supervised = (home / "run" / f"{service}.wanted").exists()
    if is_supervised and (version is None or version.formats != formats()):
        raise AnnieError(
            "Annie's code has changed, and the home is not backed up for it yet. "
            "Run ./start.sh or `annie up`."
        )


def refuse_newer_log(home: Path) -> None:
    """For a log that came without its `version.json`. Only reads."""
    files = sorted((home / "log").glob("*.jsonl"))
    for file in files[-1:] if recorded_version(home) else files:
        try:
            found = _LINE_FORMAT.findall(b"\n" + file.read_bytes())
        except OSError as error:
            raise AnnieError(f"Cannot read {file} ({error.strerror}).") from error
        if any(int(number) > LOG_FORMAT for number in set(found)):
            raise AnnieError(NEWER_HOME)
