"""`annie save`."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from annie import Annie, AnnieError, Refused
from annie.cli.output import say
from annie.core.errors import cause_of
from annie.core.wire.inbox import MAX_SAVED_FILE, MAX_SAVED_TEXT

_LINK = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)
# A mistyped file must not be saved as the text of its name.
_FILE_NAME = re.compile(r"[^\s/]*/\S*|[^\n:]{1,200}\w\.[A-Za-z]\w{1,3}")


def save(
    what: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WHAT]...", help="Links or files, or a text. With none, standard input."
        ),
    ] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="Your remark on it.")] = "",
    groceries: Annotated[
        bool, typer.Option("--groceries", help="Put a recipe's ingredients on the grocery list.")
    ] = False,
    keep_video: Annotated[
        bool, typer.Option("--keep-video", help="Keep a video, and not only its words.")
    ] = False,
    stopped_at: Annotated[
        str | None, typer.Option(metavar="23:10", help="Where you stopped a podcast.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Forget the last save, and take this instead.")
    ] = False,
) -> None:
    """Save links, files or a text. She reads each, and says what it is."""
    things, failures = _things(what or []), 0
    with Annie() as annie:
        for number, thing in enumerate(things):
            try:
                receipt = annie.save(
                    thing,
                    note=note,
                    groceries=groceries,
                    keep_video=keep_video,
                    stopped_at=stopped_at,
                    replace=replace and not number,
                )
            except ValidationError as error:
                fault = error.errors()[0]
                name = "".join(map(str, fault["loc"])).replace("_", "-") or "text"
                raise AnnieError(f"Nothing was saved. {name}: {cause_of(fault)}.") from None
            except (Refused, OSError) as error:
                cause = f"{error.strerror}." if isinstance(error, OSError) else str(error)
                print(f"{thing}: {cause}" if len(things) > 1 else cause, file=sys.stderr)
                failures += 1
            else:
                say(receipt.reply)
    if failures:
        raise typer.Exit(1)


def _things(given: list[str]) -> list[str | Path]:
    if given in ([], ["-"]):
        return [_piped()]
    is_there = [os.path.exists(one) for one in given]  # noqa: PTH110 - a long text does not raise
    named = [
        there or _LINK.fullmatch(one) or _FILE_NAME.fullmatch(one)
        for one, there in zip(given, is_there, strict=True)
    ]
    if all(named):
        return [one if _LINK.fullmatch(one) else _file(one) for one in given]
    if is_there[0] and _FILE_NAME.fullmatch(given[0]):
        raise AnnieError("To say something about a file, use --note.")
    return [" ".join(given)]


def _file(name: str) -> Path:
    if not os.path.isfile(name):  # noqa: PTH113
        raise AnnieError(
            f"{name} is not a file. Start a link with https://, and pipe in a text like this one. "
            "For a folder, use `annie import`."
        )
    if Path(name).stat().st_size > MAX_SAVED_FILE:
        raise AnnieError(f"{name} is over {MAX_SAVED_FILE // 10**6} MB. Try `annie import`.")
    return Path(name)


def _piped() -> str:
    try:
        # One more than fits, so that a text that is too long is refused and not cut.
        text = "" if sys.stdin.isatty() else sys.stdin.read(MAX_SAVED_TEXT + 1)
        text.encode()
    except UnicodeError:
        raise AnnieError("Standard input is not UTF-8 text. Name the file instead.") from None
    if not text.strip():
        raise AnnieError("There is nothing to save. Give a link, a file or a text, or pipe one in.")
    return text
