"""What a backup holds of a home, and what it leaves out. A test holds every home against this."""

from collections.abc import Iterator
from pathlib import Path

from annie.core.backups import RECORD
from annie.core.settings import SETTINGS_FILE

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


def is_hers(home: Path, file: Path) -> bool:
    """A backup written there would replace one of her files, or be copied into itself."""
    place = file.parent.resolve() / file.name
    return any(
        place.is_relative_to((home / name).resolve()) for name in (*FILES, *CONVERTED, *LEFT_OUT)
    )


def plain_files(home: Path) -> Iterator[Path]:
    for name in FILES:
        yield from filter(Path.is_file, [home / name, *sorted((home / name).rglob("*"))])


def log_files(home: Path) -> Iterator[tuple[str, bytes]]:
    """Each file's name in the home, and its lines but one that is being written."""
    for file in sorted((home / LOG).glob("*.jsonl")):
        lines = file.read_bytes()
        yield f"{LOG}/{file.name}", lines[: lines.rfind(b"\n") + 1]
