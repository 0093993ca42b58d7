"""Encryption, by age.

pyrage streams only to a key, so each backup has a key of its own, which the passphrase encrypts.
That is age's own "passphrase-protected identity", and the `age` program opens it.
"""

import hashlib
import io
import unicodedata
import zipfile
from collections.abc import Callable
from typing import IO, TYPE_CHECKING, cast

import pyrage
from pyrage.x25519 import Identity

from annie.cli.backup.pace import Pace
from annie.core.errors import AnnieError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

KEY = "key.age"
SEALED = "backup.zip.age"

_HOW_TO_OPEN = f"""This is an encrypted backup of Annie. `annie restore FILE` opens it.
Without Annie, unzip it and use age (https://age-encryption.org), which asks for the passphrase:

    age --decrypt --identity {KEY} --output backup.zip {SEALED}
"""


class WrongPassphrase(AnnieError):
    pass


def seal(plain: IO[bytes], archive: zipfile.ZipFile, passphrase: str, pace: Pace) -> Identity:
    """Returns the key, with which the result can be checked."""
    key = Identity.generate()
    archive.writestr("README.txt", _HOW_TO_OPEN)
    archive.writestr(KEY, pyrage.passphrase.encrypt(f"{key}\n".encode(), _as_typed(passphrase)))
    plain.seek(0)
    with (
        archive.open(SEALED, "w", force_zip64=True) as sealed,
        _Sink(lambda chunk: pace.rest_after(sealed.write(chunk))) as sink,
    ):
        pyrage.encrypt_io(cast(io.BufferedIOBase, plain), sink, [key.to_public()])
    return key


def key_of(archive: zipfile.ZipFile, passphrase: str) -> Identity:
    locked = archive.read(KEY)  # Its checksum holds, so a failure below is not damage.
    try:
        key = pyrage.passphrase.decrypt(locked, _as_typed(passphrase))
    except pyrage.DecryptError as error:
        if "work parameter" in str(error):
            raise AnnieError(
                "This machine is too slow or too busy to try the passphrase. Try again when it "
                "is idle, or decrypt the backup with `age`, as the README.txt in it says."
            ) from None
        raise WrongPassphrase("That passphrase does not open this backup.") from None
    return Identity.from_str(key.decode().strip())


def unseal(archive: zipfile.ZipFile, key: Identity, write: Callable[[bytes], object]) -> None:
    with archive.open(SEALED) as sealed, _Sink(write) as sink:
        try:
            pyrage.decrypt_io(cast(io.BufferedIOBase, sealed), sink, [key])
        except (OSError, pyrage.DecryptError) as error:
            if getattr(error, "errno", None):  # A disk's failures have a number; age's have none.
                raise
            raise zipfile.BadZipFile from error


def holds(archive: zipfile.ZipFile, key: Identity, plain: IO[bytes]) -> bool:
    found = hashlib.sha256()
    unseal(archive, key, found.update)
    plain.seek(0)
    return found.digest() == hashlib.file_digest(cast(io.BufferedReader, plain), "sha256").digest()


def _as_typed(passphrase: str) -> str:
    """The same from a setting or a prompt, and however a keyboard composes its accents."""
    return unicodedata.normalize("NFC", passphrase.strip())


class _Sink(io.BufferedIOBase):
    """Raises what a write raised: pyrage renames such an error, and drops that of the last one."""

    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write
        self._failure: BaseException | None = None

    def write(self, buffer: "ReadableBuffer") -> int:
        try:
            self._write(chunk := bytes(buffer))
        except BaseException as failure:
            self._failure = failure
            raise
        return len(chunk)

    def __exit__(self, *_: object) -> None:
        if self._failure:
            raise self._failure
