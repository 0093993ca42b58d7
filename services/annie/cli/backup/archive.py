"""The backup file: a zip, with a manifest, the databases' own dumps, and the home's files.

An encrypted one is a zip too. It holds that zip sealed, and a manifest with only its format.
"""

import errno
import lzma
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile

import typer
from pydantic import Field

from annie.cli.backup import sealing
from annie.cli.backup.contents import LOG
from annie.context.log.files import count_records
from annie.core.backups import HOME_ID
from annie.core.errors import AnnieError, aside
from annie.core.migrations import NEWER_HOME
from annie.core.versions import formats
from annie.core.wire.fields import Wire
from annie.core.wire.forgetting import Purge
from annie.core.wire.heard import Heard

FORMAT = 1
SEALED_FORMAT = 2
MANIFEST = "manifest.json"
POSTGRES = "postgres.dump"

Passphrase = Callable[[], str]
"""Called only if the backup is encrypted."""

DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, KeyError),
    ValueError,  # A manifest that is not one, or a name or an offset that cannot be.
    RuntimeError,  # What `zipfile` makes of a damaged flag or method.
)
_NEWER = "A newer Annie made this backup. Update Annie, then try again."


class Damaged(AnnieError):
    def __init__(self, file: Path) -> None:
        super().__init__(f"{file} is damaged or cut short, or is not one of Annie's backups.")


class Version(Wire):
    format: int


class Tally(Wire):
    rows: int
    digest: int


class Manifest(Version):
    """The first backups lack the fields that have a default."""

    made_at: datetime
    records: int
    heard: list[Heard]
    """Speech that was on its way from voice to context."""
    settings: dict[str, str]
    purges: list[Purge] = Field(default_factory=list)
    """Orders to forget that some service had yet to carry out."""
    followers: list[str] = Field(default_factory=lambda: ["kernel"])
    """The services that keep copies of speech. A forgetting waits for those that Redis knows."""
    erased: int = 0
    """The record up to which every forgetting was finished."""
    tables: dict[str, Tally] = Field(default_factory=dict)
    """As they stood at the instant of the dump."""
    migrations: dict[str, int] = Field(default_factory=dict)
    files: int | None = None
    """How many entries the zip has besides this one."""
    home: str | None = Field(None, pattern=HOME_ID)
    folder: Path | None = None
    """That home's backup folder."""


@contextmanager
def opened(
    file: Path, passphrase: Passphrase, scratch: Path
) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Once every checksum of the zip and of the log in it is known to hold."""
    with ExitStack() as stack:
        try:
            archive = stack.enter_context(zipfile.ZipFile(file))
            if _format_of(archive) == SEALED_FORMAT:
                archive.getinfo(sealing.SEALED)
                key = sealing.key_of(archive, passphrase())
                plain = stack.enter_context(TemporaryFile(dir=scratch))
                with disk_errors(f"The backup could not be decrypted into {scratch}"):
                    sealing.unseal(archive, key, plain.write)
                    plain.flush()
                archive = stack.enter_context(zipfile.ZipFile(plain))
            manifest = verified(archive)
        except OSError as error:
            if error.errno in (None, errno.EINVAL):  # A bad method, or a seek before the start.
                raise Damaged(file) from error
            raise AnnieError(f"Cannot read {file}{_why(error)}.") from error
        except typer.Abort:  # Ctrl-C at the prompt is a RuntimeError too.
            raise
        except DAMAGE as error:
            raise Damaged(file) from error
        yield archive, manifest


def verified(archive: zipfile.ZipFile) -> Manifest:
    _format_of(archive)
    manifest = Manifest.model_validate_json(archive.read(MANIFEST))
    for schema, number in manifest.migrations.items():
        if number > formats().get(schema, 0):
            raise AnnieError(_NEWER)
    archive.getinfo(POSTGRES)
    # A damaged directory can hide a file, and then all the checksums that are left still hold.
    is_short = manifest.files is not None and len(archive.infolist()) != manifest.files + 1
    if is_short or archive.testzip() or _records_in(archive) != manifest.records:
        raise zipfile.BadZipFile
    return manifest


def _records_in(archive: zipfile.ZipFile) -> int:
    archive.filename = str(archive.filename)  # That of a file with no name is a number.
    try:
        return count_records(zipfile.Path(archive, f"{LOG}/"))
    except AnnieError as error:
        raise AnnieError(_NEWER) if str(error) == NEWER_HOME else zipfile.BadZipFile() from error


@contextmanager
def disk_errors(what_failed: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AnnieError(f"{what_failed}{_why(error)}.") from error


def _why(error: OSError) -> str:
    return aside(error) or f" ({(error.strerror or 'it failed').lower()})"


def _format_of(archive: zipfile.ZipFile) -> int:
    if (found := Version.model_validate_json(archive.read(MANIFEST)).format) > SEALED_FORMAT:
        raise AnnieError(_NEWER)
    return found
