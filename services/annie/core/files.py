"""Writing files so that they survive a crash or a power cut."""

import fcntl
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_UNSAFE = re.compile(r"""[\\/:*?"<>|#^\[\]`$%\0-\x1f\x7f]""")
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)
_LONGEST_STEM = 120  # bytes


def safe_stem(name: str) -> str:
    """A file's name that every system takes, and that a wiki link can hold."""
    stem = " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", name)).split())
    stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore").strip(". ") or "unnamed"
    return f"_{stem}" if _RESERVED.fullmatch(stem) else stem


def is_blank(file: Path) -> bool:
    """Empty, or all zeros, as a failing disk or a power cut can leave one."""
    with suppress(FileNotFoundError, IsADirectoryError):
        return not file.read_bytes().strip(b"\0")
    return False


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
