"""The home folder: making it, and changing the settings that are kept in it."""

import secrets
from collections.abc import Mapping
from pathlib import Path

import dotenv.parser
from filelock import FileLock

from annie.core.errors import AnnieError
from annie.core.files import replace_file
from annie.core.ids import new_code
from annie.core.settings import SETTINGS_FILE, Settings, default_home, load_settings, variable_name
from annie.core.versions import refuse_newer

_PAIRING_FILE = "telegram-pairing-code"


def open_home(home: Path | None = None) -> Settings:
    """Load the settings, making the home and its secrets on first run."""
    home = home or default_home()
    refuse_newer(home)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / "run").mkdir(mode=0o700, exist_ok=True)
        (home / "logs").mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise AnnieError(
            f"Cannot write to {home} ({error.strerror}). Set ANNIE_HOME to a folder of yours."
        ) from error
    with _lock(home):
        settings = load_settings(home)
        missing = [name for name in ("token", "omi_secret") if not getattr(settings, name)]
        if not missing:
            return settings
        save_settings(home, {name: new_secret() for name in missing})
        return load_settings(home)


def new_secret() -> str:
    return secrets.token_hex(24)


def save_settings(home: Path, values: Mapping[str, object]) -> None:
    """Set fields in `annie.env`, or remove those given as None. The owner's other lines stay."""
    file = home / SETTINGS_FILE
    changed = {variable_name(field): value for field, value in values.items()}
    with _lock(home):
        lines = []
        if file.exists():
            with file.open(encoding="utf-8-sig") as text:
                lines = [
                    binding.original.string.rstrip("\n") + "\n"
                    for binding in dotenv.parser.parse_stream(text)
                    if (binding.key or "").upper() not in changed
                ]
        lines += [f"{name}={_quoted(str(v))}\n" for name, v in changed.items() if v is not None]
        replace_file(file, "".join(lines).encode())


def pairing_code(home: Path) -> str:
    """The one-time code that pairs a Telegram account; it stays the same until it is used."""
    file = home / _PAIRING_FILE
    with _lock(home):
        if not file.exists():
            replace_file(file, new_code(10).encode())
        return file.read_text().strip()


def spend_pairing_code(home: Path) -> None:
    (home / _PAIRING_FILE).unlink(missing_ok=True)


def _lock(home: Path) -> FileLock:
    return FileLock(home / "run" / "settings.lock", is_singleton=True)


def _quoted(value: str) -> str:
    if all(character.isalnum() or character in "-_./:" for character in value):
        return value
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"
