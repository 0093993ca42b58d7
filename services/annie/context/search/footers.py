"""Checking tantivy's files against the checksums in their footers, which its binding cannot do."""

import json
import struct
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

_PARTS = ("idx", "pos", "term", "store", "fast", "fieldnorm")
_ENDING = struct.Struct("<II")  # The footer's length, and a magic number.
_CHUNK = 1 << 20


def are_intact(folder: Path) -> bool:
    """Blocking. A merge may replace files meanwhile; only those still in use then count."""
    try:
        unsound = {name for name in _in_use(folder) if not _is_intact(folder / name)}
        return unsound.isdisjoint(_in_use(folder))
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _in_use(folder: Path) -> Iterator[str]:
    for segment in json.loads((folder / "meta.json").read_bytes())["segments"]:
        stem = segment["segment_id"].replace("-", "")
        yield from (f"{stem}.{part}" for part in _PARTS)
        if deletes := segment["deletes"]:
            yield f"{stem}.{deletes['opstamp']}.del"


def _is_intact(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            end = file.seek(-_ENDING.size, 2)
            length, magic = _ENDING.unpack(file.read())
            left = file.seek(end - length)
            expected, crc = json.loads(file.read(length))["crc"], 0
            file.seek(0)
            while chunk := file.read(min(left, _CHUNK)):
                crc, left = crc32(chunk, crc), left - len(chunk)
            return bool(crc == expected and magic == 1337)
    except (OSError, ValueError, KeyError, TypeError):
        return False
