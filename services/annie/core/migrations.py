"""Migrations are files named `001_what.sql`. A released one is never edited: add the next."""

from pathlib import Path

from annie.core.errors import AnnieError

NEWER_HOME = "This home was written by a newer Annie. Update Annie, then start her again."


def pending_migrations(folder: Path, applied: int) -> list[tuple[int, str]]:
    files = {int(file.name.partition("_")[0]): file for file in folder.glob("*.sql")}
    if applied > max(files):
        raise AnnieError(NEWER_HOME)
    return [(n, files[n].read_text(encoding="utf-8")) for n in sorted(files) if n > applied]
