"""The formats. In each, what people said stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import TextIO

from icalendar import Calendar, Component

from annie.kernel.inbox.page import escaped

# Where the list separator is a semicolon, a cell can also begin after one, or on a new line.
_FORMULA = re.compile(r"[;\t\r\n](?=[ \"]*[=+\-@＝＋－＠])")
_BLOCK_MARK = re.compile(r"^([^\S\n]*)([#>|=~*+_\[-])", re.MULTILINE)
_JSON = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat)
_END = b"END:VCALENDAR\r\n"

Row = Mapping[str, object]


def created(file: Path, encoding: str = "utf-8") -> TextIO:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file.open("w", encoding=encoding, newline="")


@contextmanager
def listing(stem: Path, *columns: str) -> Iterator[Callable[[Row], None]]:
    """Writes each row whole as JSON Lines, and its `columns` as CSV."""
    with (
        created(stem.with_suffix(".jsonl")) as lines,
        created(stem.with_suffix(".csv"), "utf-8-sig") as sheet,  # Excel needs the mark.
    ):
        cells = csv.writer(sheet, quoting=csv.QUOTE_ALL)
        cells.writerow(columns)

        def add(row: Row) -> None:
            lines.write(_JSON.encode(row) + "\n")
            cells.writerow(cell(row[column]) for column in columns)

        yield add


def cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, list):
        value = ", ".join(value)
    if not isinstance(value, str):
        return value
    lead = "'" if value[:1].isspace() or _FORMULA.match(f";{value}") else ""
    return lead + _FORMULA.sub(lambda separator: f"{separator[0]}'", value)


def markdown(text: str) -> str:
    """It can open no heading, link, picture or tag."""
    return _BLOCK_MARK.sub(r"\1\\\2", escaped("  \n".join(text.splitlines())))


@lru_cache(100)  # The same few speakers come again and again.
def one_line(text: str) -> str:
    return markdown(" ".join(text.split())).replace("*", r"\*").replace(r"\\*", r"\*")


@contextmanager
def calendar(file: Path) -> Iterator[Callable[[Component], object]]:
    empty = Calendar()
    empty.add("version", "2.0")
    empty.add("prodid", "-//Annie//Export//EN")
    with file.open("wb") as written:
        written.write(empty.to_ical().removesuffix(_END))
        yield lambda component: written.write(component.to_ical())
        written.write(_END)
