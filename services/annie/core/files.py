"""Writing files so that they survive a crash or a power cut."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def sync(descriptor: int) -> None:
    # On macOS, fsync stops at the drive's cache.
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        fcntl.fcntl(descriptor, full_sync)
    else:
        os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make the creation, renaming or removal of a file in `folder` durable."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def drafted(path: Path, content: bytes, *, durable: bool = True) -> Iterator[Path]:
    """A file beside `path` that only the owner can read. It is removed unless it is renamed."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            if durable:
                file.flush()
                sync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def replace_file(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Readers see the old content or the new, never a part."""
    with drafted(path, content, durable=durable) as draft:
        draft.replace(path)
    if durable:
        sync_folder(path.parent)
