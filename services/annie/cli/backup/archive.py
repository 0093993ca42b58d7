"""The backup file: a zip, with a manifest, the databases' own dumps, and the home's files."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from annie.context.log.files import count_records
from annie.core.errors import AnnieError
from annie.core.wire.fields import Wire
from annie.core.wire.heard import Heard

FORMAT = 1
MANIFEST = "manifest.json"
POSTGRES = "postgres.dump"
SPOOL = "spool/voice.sqlite"
LOG = "log"
FILES = (
    *("entities", "SHADOWS.jsonl", "skills", "skills.json", "audit", "inbox"),
    *("journal", "IDENTITY.md"),
)
"""A list of what goes in, so that no file of credentials does by default."""


class _Version(Wire):
    format: int


class Manifest(_Version):
    made_at: datetime
    records: int
    heard: list[Heard]
    """Speech that was on its way from voice to context."""
    settings: dict[str, str]


@contextmanager
def opened(file: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Once every checksum of the zip and of the log in it is known to hold."""
    try:
        archive = zipfile.ZipFile(file)
        manifest = _verified(archive)
    except OSError as error:
        raise AnnieError(f"Cannot read {file} ({error.strerror}).") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValidationError) as error:
        raise AnnieError(f"{file} is damaged, or is not one of Annie's backups.") from error
    with archive:
        yield archive, manifest


def _verified(archive: zipfile.ZipFile) -> Manifest:
    written = archive.read(MANIFEST)
    if _Version.model_validate_json(written).format > FORMAT:
        raise AnnieError("A newer Annie made this backup. Update Annie, then try again.")
    manifest = Manifest.model_validate_json(written)
    archive.getinfo(POSTGRES)
    if archive.testzip() or count_records(zipfile.Path(archive, f"{LOG}/")) != manifest.records:
        raise zipfile.BadZipFile
    return manifest
