"""A file as lines of text or as JSON values, without holding all of it in memory."""

import io
from collections.abc import Iterator
from functools import partial
from itertools import chain
from string import digits
from typing import Any

import ijson
import webencodings

from annie.importers.reading import Hints, Source, TooLarge, Unreadable

MAX_LINE = 1_000_000
# The parser goes over an unfinished value again at each read.
MAX_JSON_VALUE = 5_000_000
# Python refuses a longer whole number, and the parser then crashes the process.
MAX_DIGITS = 4300
# Small, because each level of nesting in one read lengthens every path below it.
_CHUNK = 4096
_LONGEST_PATH = 4096

Event = tuple[str, str, Any]


def encoding_of(hints: Hints) -> str:
    encoding = hints.options.encoding
    if webencodings.lookup(encoding) is None:
        raise Unreadable(f"--encoding {encoding} is not known; use one such as windows-1252.")
    return encoding


def _text(source: Source, hints: Hints) -> Iterator[str]:
    encoding = encoding_of(hints)
    source.stream.seek(0)
    chunks = iter(partial(source.stream.read, _CHUNK), b"")
    try:
        yield from webencodings.iter_decode(chunks, encoding, errors="strict")[0]
    except UnicodeDecodeError:
        # By itself, since the option would garble the UTF-8 files in the same folder.
        raise Unreadable(
            f"It is not {encoding} text. Save it as UTF-8, or import it by itself and name its "
            "encoding, as in --encoding windows-1252."
        ) from None


def lines(source: Source, hints: Hints) -> Iterator[str]:
    """Without their ends, or the spaces before them."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    held = ""
    for chunk in _text(source, hints):
        *whole, held = (held + newlines.decode(chunk)).split("\n")
        if len(whole[0] if whole else held) > MAX_LINE:
            raise TooLarge(f"It has a line of more than {MAX_LINE:,} characters.")
        yield from map(_line, whole)
    if held:
        yield _line(held)


def _line(line: str) -> str:
    if line.count("\0") > len(line) / 3 > 1:
        raise Unreadable("It is not text, or it needs --encoding utf-16le or utf-16be.")
    return line.replace("\0", "").rstrip()


def json_events(source: Source, hints: Hints) -> Iterator[Event]:
    """Each step through the file, as its dotted path, its kind and its value."""
    events: list[Event] = ijson.sendable_list()
    parser = ijson.parse_coro(events)
    unfinished, line = 0, 1
    for chunk in chain(_without_endless_numbers(_text(source, hints)), [""]):
        fault = _feed(parser, chunk)
        unfinished = 0 if events else unfinished + len(chunk)
        texts = (value for _, kind, value in events if kind == "string")
        if max([unfinished, *map(len, texts)]) > MAX_JSON_VALUE:
            raise TooLarge(f"Its JSON has a value of more than {MAX_JSON_VALUE:,} characters.")
        if any(len(path) > _LONGEST_PATH for path, _, _ in events):
            raise TooLarge("Its JSON is nested too deeply.")
        yield from events
        events.clear()
        first, line = line, line + chunk.count("\n")
        if fault:
            where = f" Look between lines {first:,} and {line:,}." if line > first else ""
            raise Unreadable(fault + where)


def _without_endless_numbers(chunks: Iterator[str]) -> Iterator[str]:
    """A chunk is shorter than such a number, so only its ends matter."""
    run = 0
    for chunk in chunks:
        rest = chunk.lstrip(digits)
        if (run := run + len(chunk) - len(rest)) > MAX_DIGITS:
            raise TooLarge(f"Its JSON has more than {MAX_DIGITS:,} digits in a row.")
        run = len(rest) - len(rest.rstrip(digits)) if rest else run
        yield chunk


def _feed(parser: Any, chunk: str) -> str | None:
    """An empty chunk is the end. A fault is returned, so that what came before it is kept."""
    try:
        if chunk:
            parser.send(chunk.encode())
        else:
            parser.close()
    except UnicodeDecodeError:
        return r"It holds half of a character, such as \udc00 alone."
    except ArithmeticError:
        return "It holds a number that is too large."
    except ijson.JSONError as error:
        # The message's later lines quote the file.
        cause = str(error).replace("\\n", "\n").partition("\n")[0].removeprefix("b'")
        return f"It is not valid JSON, or is cut short ({cause.rstrip('. ')})."
    return None


def json_values(source: Source, hints: Hints, path: str) -> Iterator[Any]:
    """The values at a dotted path, in which `item` stands for each member of an array."""
    yield from ijson.items(json_events(source, hints), path)


def json_list(source: Source, hints: Hints, key: str) -> str | None:
    """The path to the entries of the file's first value, if it is a list or has one at `key`."""
    for path, event, _ in json_events(source, hints):
        if event == "start_array" and path in ("", key):
            return f"{path}.item".lstrip(".")
        if event == "end_map" and not path:
            break
    return None
