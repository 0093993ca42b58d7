"""What a backup holds of a home, and what it leaves out. A test holds every home against this."""

from collections.abc import Iterator
from pathlib import Path

from dotenv import dotenv_values
from pydantic import SecretStr

from annie.core.backups import RECORD
from annie.core.settings import SETTINGS_FILE, Settings, variable_name

SCHEMAS = ("context", "kernel", "telegram", "worker")
LOG = "log"
SPOOL = "spool/voice.sqlite"
FILES = (
    *("entities", "SHADOWS.jsonl", "skills", "skills.json", "audit", "inbox"),
    *("journal", "IDENTITY.md"),
)
"""Copied as they are. It is a list of what goes in, so that no file of credentials does."""
CONVERTED = {
    LOG: "up to its last whole line",
    "postgres": "by its own dump",
    "redis": "as the speech and the orders to forget that are under way",
    "spool": "by SQLite's own copy",
    SETTINGS_FILE: "without secrets",
    "accounts.json": "without secrets",
    "accounts-to-connect.json": "with those",
}
LEFT_OUT = {
    "index": "it is made again from the log",
    "mcp.json": "it can hold keys",
    "telegram-pairing-code": "it is a secret",
    "listen": "it is unfiltered sound that has not reached her",
    "logs": "they are diagnostics",
    "run": "it is of the running processes",
    "version.json": "the next start writes it",
    "credential-ages.json": "it is of secrets, which are left out",
    RECORD: "a restored home must not delete another's backups",
}

_OF_THIS_MACHINE = (
    *("home", "cache", "host", "voice_host", "kernel_port", "context_port", "voice_port"),
    *("kernel_url", "context_url", "voice_url", "backup_folder", "services", "own_ollama"),
)


def plain_files(home: Path) -> Iterator[Path]:
    for name in FILES:
        yield from filter(Path.is_file, [home / name, *sorted((home / name).rglob("*"))])


def log_files(home: Path) -> Iterator[tuple[str, bytes]]:
    """Each file's name in the home, and its lines but one that is being written."""
    for file in sorted((home / LOG).glob("*.jsonl")):
        lines = file.read_bytes()
        yield f"{LOG}/{file.name}", lines[: lines.rfind(b"\n") + 1]


def portable_settings(settings: Settings) -> dict[str, str]:
    """What `annie.env` sets, less all that is secret or that belongs to this machine."""
    written = dotenv_values(settings.home / SETTINGS_FILE, encoding="utf-8-sig")
    given = {name.upper(): value for name, value in written.items()}
    return {
        name: value
        for name, field in Settings.model_fields.items()
        if (value := given.get(variable_name(name)))
        and field.repr
        and not isinstance(getattr(settings, name), SecretStr)
        and name not in _OF_THIS_MACHINE
    }
