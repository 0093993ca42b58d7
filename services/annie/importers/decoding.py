"""A file as lines of text or as JSON values, without holding all of it in memory."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import ijson
import webencodings

from annie.importers.reading import Hints, Source, TooLarge, Unreadable

MAX_LINE = 1_000_000
_CHUNK = 65_536
_LONGEST_PATH = 4096


class _AsUtf8(io.RawIOBase):
    def __init__(self, text: Iterator[str]) -> None:
        self._text = text
        self._held = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        held = self._held or next(self._text, "").encode()
        size = min(len(buffer), len(held))
        buffer[:size], self._held = held[:size], held[size:]
        return size


def _text(source: Source, encoding: str) -> Iterator[str]:
    if webencodings.lookup(encoding) is None:
        raise Unreadable(f"--encoding {encoding} is not known; use one such as windows-1252.")
    source.stream.seek(0)
    chunks = iter(partial(source.stream.read, _CHUNK), b"")
    try:
        yield from webencodings.iter_decode(chunks, encoding, errors="strict")[0]
    except UnicodeDecodeError:
        raise Unreadable(
            f"It is not {encoding} text. Save it as UTF-8, or name its encoding, "
            "as in --encoding windows-1252."
        ) from None


def _decoded(source: Source, hints: Hints) -> io.BufferedReader:
    return io.BufferedReader(_AsUtf8(_text(source, hints.options.encoding)))


def lines(source: Source, hints: Hints) -> Iterator[str]:
    """Without their ends, or the spaces before them."""
    with io.TextIOWrapper(_decoded(source, hints), "utf-8") as text:
        while line := text.readline(MAX_LINE + 1):
            if len(line) > MAX_LINE:
                raise TooLarge(f"It has a line of more than {MAX_LINE:,} characters.")
            if line.count("\0") > len(line) / 3 > 1:
                raise Unreadable("It is not text, or it needs --encoding utf-16le or utf-16be.")
            yield line.replace("\0", "").rstrip()


def json_events(source: Source, hints: Hints) -> Iterator[tuple[str, str, Any]]:
    """Each step through the file, as its dotted path, its kind and its value."""
    with _decoded(source, hints) as stream:
        try:
            # Small reads, because each level of nesting lengthens every path below it.
            for event in ijson.parse(stream, buf_size=_LONGEST_PATH):
                if len(event[0]) > _LONGEST_PATH:
                    raise Unreadable("Its JSON is nested too deeply.")
                yield event
        except UnicodeDecodeError:
            raise Unreadable(r"It holds half of a character, such as \udc00 alone.") from None
        except ijson.JSONError as error:
            # The message's later lines quote the file.
            cause = str(error).replace("\\n", "\n").partition("\n")[0].removeprefix("b'")
            raise Unreadable(
                f"It is not valid JSON, or is cut short ({cause.rstrip('. ')})."
            ) from None


def json_values(source: Source, hints: Hints, path: str) -> Iterator[Any]:
    """The values at a dotted path, in which `item` stands for each member of an array."""
    yield from ijson.items(json_events(source, hints), path)
