"""`IDENTITY.md` as a file, in whatever state an editor left it."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path

import webencodings

from annie.core.errors import aside
from annie.core.files import replace_file
from annie.core.wire.identity import MAX_IDENTITY_BYTES

NAME = "IDENTITY.md"
DEFAULT = """\
<!-- This opens every prompt, so keep it short and free of secrets. Comments are left out. -->
You are Annie, a warm, plain-spoken companion.

- In chat, reply in one to three sentences unless asked for more.
- Never claim to have a body.
- Never use guilt.
"""
EMPTY = "it is empty"
TOO_LONG = f"it is longer than {MAX_IDENTITY_BYTES:,} bytes"

_NOT_TEXT = "it is not UTF-8 text"
# UTF-16 with CRLF takes up to four times the room of the text that it holds.
_MOST_READ = 4 * MAX_IDENTITY_BYTES + 4
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


@dataclass(frozen=True)
class Found:
    """With neither `text` nor `problem`, there is no file."""

    text: str | None = None
    problem: str | None = None
    newline: str = "\n"


def read(path: Path) -> Found:
    try:
        if path.exists() and not path.is_file():
            return Found(problem="it is not a file")
        with path.open("rb") as file:
            content = file.read(_MOST_READ + 1)
    except FileNotFoundError:
        return Found(problem="it is a link that leads nowhere" if path.is_symlink() else None)
    except OSError as error:
        return Found(problem=f"it cannot be read{aside(error)}")
    if len(content) > _MOST_READ:
        return Found(problem=TOO_LONG)
    try:
        written = webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        return Found(problem=_NOT_TEXT)
    text = normalised(written)
    if problem := problem_in(text):
        return Found(problem=problem)
    return Found(text, newline="\r\n" if "\r\n" in written else "\n")


def write(path: Path, text: str, over: Found) -> None:
    """A link stays a link. What could not be read is in no version, so it is set aside."""
    if over.problem and over.problem != EMPTY:
        path.replace(path.with_name(f"{NAME}.unread"))
    replace_file(path.resolve(), text.replace("\n", over.newline).encode())


def normalised(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.lstrip("\N{BYTE ORDER MARK}"))


def problem_in(text: str) -> str | None:
    if "\0" in text:
        return _NOT_TEXT
    if len(text.encode()) > MAX_IDENTITY_BYTES:
        return TOO_LONG
    return None if for_prompts(text) else EMPTY


def for_prompts(text: str) -> str:
    return "\n".join(line.rstrip() for line in COMMENT.sub("", text).splitlines() if line.strip())


def diff(before: str, after: str, context: int = 2) -> str:
    lines = difflib.unified_diff(
        before.splitlines(), after.splitlines(), NAME, NAME, n=context, lineterm=""
    )
    return "\n".join(lines)
