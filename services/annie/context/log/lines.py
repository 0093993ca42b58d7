"""One record as one checksummed line of JSON."""

import re
import zlib

from annie.context.log.records import FORMAT, Record, format_of
from annie.core.errors import AnnieError
from annie.core.migrations import NEWER_HOME

_HEAD = re.compile(rb'\{"format":(\d{1,18}),"seq":(\d{1,18}),')
_TAIL = b',"crc":"%08x"}\n'
_TAIL_LENGTH = len(_TAIL % 0)


def encode(record: Record) -> tuple[Record, bytes]:
    """The record with its format and checksum, and its line."""
    record = record.model_copy(update={"format": format_of(record.change)})
    body = record.model_dump_json(exclude={"crc"}).encode()[:-1]
    crc = zlib.crc32(body)
    return record.model_copy(update={"crc": f"{crc:08x}"}), body + _TAIL % crc


def seq_of(line: bytes) -> int | None:
    """The line's sequence number, or None if it is torn or damaged."""
    head = _HEAD.match(line)
    if head and int(head[1]) > FORMAT:
        raise AnnieError(NEWER_HOME)
    body, tail = line[:-_TAIL_LENGTH], line[-_TAIL_LENGTH:]
    return int(head[2]) if head and tail == _TAIL % zlib.crc32(body) else None


def decode(line: bytes) -> Record:
    return Record.model_validate_json(line)
