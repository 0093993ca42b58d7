"""Finding the files that the command's paths stand for."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from annie.importers.bundles import is_hidden, worth_reading
from annie.importers.formats import SUFFIXES
from annie.importers.reading import Source, Unreadable


@dataclass(frozen=True)
class File:
    path: Path
    name: str
    """From the path that was given on, so that memory holds nothing of the folders above it."""
    named: bool = True

    @property
    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0

    @contextmanager
    def open(self) -> Iterator[Source]:
        status = self.path.stat()
        if stat.S_ISDIR(status.st_mode):
            next(self.path.iterdir(), None)  # Raises the cause, if it is that it cannot be listed.
            raise Unreadable("It holds no file that Annie imports.")
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("It is not an ordinary file. Save it as one first.")
        with self.path.open("rb") as stream:
            modified = datetime.fromtimestamp(int(status.st_mtime), UTC)
            yield Source(self.name, stream, status.st_size, modified)


@dataclass
class Found:
    files: list[File] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def find_files(paths: list[Path]) -> Found:
    found = Found()
    for given in paths:
        path = Path(os.path.abspath(given.expanduser()))  # noqa: PTH100 - links keep their names
        inside = _walk(path) if os.path.isdir(path) else {}  # noqa: PTH112 - it never raises
        wanted = worth_reading(inside, {*SUFFIXES, ".zip"})
        wanted |= {name for name, file in inside.items() if file.named}
        found.files += [inside[name] for name in sorted(wanted)] or [File(path, _name(path.name))]
        found.skipped += sorted(inside.keys() - wanted)
    return found


def _walk(root: Path) -> dict[str, File]:
    """A folder that cannot be listed is returned itself, so that it is reported."""
    files: dict[str, File] = {}

    def add(path: Path, named: bool) -> None:
        name = _name(path.relative_to(root.parent).as_posix())
        files[name] = File(path, name, named)

    for folder, folders, names in os.walk(root, onerror=lambda e: add(Path(e.filename), True)):
        folders[:] = [name for name in folders if not is_hidden(name)]
        # A link to a folder is not followed, so it is counted among what is passed over.
        for name in (*names, *(name for name in folders if Path(folder, name).is_symlink())):
            if not is_hidden(name):
                add(Path(folder, name), False)
    return files


def _name(path: str) -> str:
    return os.fsencode(path).decode(errors="replace")
