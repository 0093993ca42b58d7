"""What the spool keeps for good: whose voices are known, and any recordings."""

import sqlite3
from contextlib import closing
from pathlib import Path

from annie.cli.backup.contents import SPOOL
from annie.cli.exporting.writers import listing
from annie.core.errors import AnnieError
from annie.core.files import safe_stem

EXPORTED = ("people", "recordings")
LEFT_OUT = ("fragments", "chunks", "outgoing", "seen", "notes", "spells", "requests")
"""What is on its way to her memory."""


def write_voices(home: Path, folder: Path) -> None:
    """A voiceprint is biometric, and means nothing to another program, so it stays."""
    if not (home / SPOOL).exists():
        return
    try:
        with closing(sqlite3.connect(home / SPOOL, timeout=30)) as spool:
            with listing(folder / "voices", "name", "is_child") as add:
                for name, is_child in spool.execute("SELECT name, is_child FROM people"):
                    add({"name": name, "is_child": bool(is_child)})
            for segment, sound in spool.execute("SELECT segment, sound FROM recordings"):
                (folder / "recordings").mkdir(exist_ok=True)
                (folder / "recordings" / f"{safe_stem(segment)}.ogg").write_bytes(sound)
    except sqlite3.Error as error:
        raise AnnieError(f"{home / SPOOL} could not be read ({error}).") from error
