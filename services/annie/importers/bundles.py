"""Folders and zips: which of their files are read."""

import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import PurePosixPath

from annie.importers.formats import FORMAT_OF_SUFFIX, SUFFIXES
from annie.importers.reading import Source, TooLarge, Unreadable

MAX_MEMBERS = 100_000
MAX_UNPACKED_BYTES = 4_000_000_000
MAX_RATIO = 200
_RATIO_MATTERS_FROM = 10_000_000
_EXPORT = re.compile(r"result\.json|conversations(-\d+)?\.json|_chat\.txt|.*WhatsApp.*\.txt")
_DAMAGED = "The zip is damaged here."
_ENCRYPTED = 0x1
# The other methods can unpack without bound in one step.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def is_hidden(name: str) -> bool:
    """Bookkeeping that systems and editors leave beside people's files."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def worth_reading(names: Collection[str], suffixes: Collection[str] = SUFFIXES) -> set[str]:
    """Sound that came with a chat export is passed over: nothing in it says whose voice it is."""
    paths = {name: PurePosixPath(name) for name in names}
    exports = {path.parent for path in paths.values() if _EXPORT.fullmatch(path.name)}
    return {
        name
        for name, path in paths.items()
        if (suffix := path.suffix.lower()) in suffixes
        and (FORMAT_OF_SUFFIX.get(suffix) != "audio" or exports.isdisjoint(path.parents))
    }


class Archive:
    """A zip, read in place: nothing is unpacked to disk, and no zip inside it is opened."""

    def __init__(self, source: Source) -> None:
        self._name = source.name
        try:
            self._zip = zipfile.ZipFile(source.stream)
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise Unreadable("It is not a zip, or is cut short.") from None
        if len(self._zip.infolist()) > MAX_MEMBERS:
            raise TooLarge(f"It holds more than {MAX_MEMBERS:,} files.")
        files = {
            member.filename: member
            for member in self._zip.infolist()
            if not member.filename.endswith("/")
            and not any(map(is_hidden, PurePosixPath(member.filename).parts))
        }
        wanted = worth_reading(files)
        self.members = [member for name, member in files.items() if name in wanted]
        self.skipped = [f"{source.name}/{name}" for name in files if name not in wanted]
        unpacked = sum(member.file_size for member in self.members)
        if unpacked > min(MAX_UNPACKED_BYTES, max(MAX_RATIO * source.size, _RATIO_MATTERS_FROM)):
            raise TooLarge(
                f"It unpacks to more than {MAX_UNPACKED_BYTES // 10**9} GB, "
                f"or to {MAX_RATIO} times its size."
            )

    def name_of(self, member: zipfile.ZipInfo) -> str:
        return f"{self._name}/{member.filename}"

    @contextmanager
    def open(self, member: zipfile.ZipInfo) -> Iterator[Source]:
        if member.flag_bits & _ENCRYPTED:
            raise Unreadable("It is locked with a password. Unpack the zip, and import the folder.")
        if member.compress_type not in _METHODS:
            raise Unreadable("It is packed in a rare way. Unpack the zip, and import the folder.")
        modified = None
        with suppress(ValueError):
            modified = datetime(*member.date_time)  # noqa: DTZ001 - a zip records no zone
        try:
            stream = self._zip.open(member)
        except (zipfile.BadZipFile, NotImplementedError, OverflowError, ValueError):
            raise Unreadable(_DAMAGED) from None
        try:
            with stream:
                yield Source(self.name_of(member), stream, member.file_size, modified)
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise Unreadable(_DAMAGED) from None
