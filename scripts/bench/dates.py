"""How often a coming day or time is read rightly, on Recognizers-Text's English cases.

A case counts if it has exactly one expression, of the type date, time or datetime, with a
resolution that is not before the reference time. Any such resolution is right. Ranges, durations,
sets and "now" are left out: they are not an instant to be reminded at.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from annie.core.dates import find_when

# The cases write the month first.
ZONE = ZoneInfo("America/Phoenix")
FORMATS = {"date": "%Y-%m-%d", "time": "%H:%M", "datetime": "%Y-%m-%d %H:%M"}

Reader = Callable[[str, datetime], datetime | None]


@dataclass(frozen=True)
class Case:
    text: str
    now: datetime
    kind: str
    right: set[str]


def read_cases(file: Path) -> Iterator[Case]:
    for case in json.loads(file.read_text("utf-8-sig")):
        if len(case["Results"]) != 1 or "Context" not in case:
            continue
        [result] = case["Results"]
        kind = result["TypeName"].partition(".")[2]
        if kind not in FORMATS:
            continue
        now = datetime.fromisoformat(case["Context"]["ReferenceDateTime"]).replace(tzinfo=ZONE)
        earliest = now.strftime(FORMATS[kind])
        values = {
            value["value"][: len(earliest)]
            for value in (result.get("Resolution") or {}).get("values", [])
            if value.get("value", "")[:1].isdigit() and value["timex"] != "PRESENT_REF"
        }
        if right := {value for value in values if kind == "time" or value >= earliest}:
            yield Case(case["Input"], now, kind, right)


def annie(text: str, now: datetime) -> datetime | None:
    when = find_when(text, now)
    return when.at if when else None


def dateparser(text: str, now: datetime) -> datetime | None:
    from dateparser.search import search_dates

    settings = {"PREFER_DATES_FROM": "future", "RELATIVE_BASE": now.replace(tzinfo=None)}
    found = search_dates(text, languages=["en"], settings=settings)
    return found[0][1] if found else None


def parsedatetime(text: str, now: datetime) -> datetime | None:
    from parsedatetime import Calendar

    at, found = Calendar().parseDT(text, now.replace(tzinfo=None))
    return at if found else None


def main() -> None:
    readers: dict[str, Reader] = {
        read.__name__: read for read in (annie, dateparser, parsedatetime)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="DateTimeModel.json")
    parser.add_argument("--reader", choices=readers, default="annie", help="install others first")
    parser.add_argument("--misses", action="store_true", help="list them")
    options = parser.parse_args()

    tally: Counter[tuple[str, str]] = Counter()
    for case in read_cases(options.cases):
        at = readers[options.reader](case.text, case.now)
        read = at.strftime(FORMATS[case.kind]) if at else None
        outcome = "right" if read in case.right else "wrong" if read else "unread"
        tally.update([(case.kind, outcome), ("all", outcome)])
        if options.misses and outcome != "right":
            print(f"{case.now:%a %F %R} {case.text!r}: {read}, not {sorted(case.right)}")
    for kind in (*FORMATS, "all"):
        right, wrong, unread = (tally[kind, outcome] for outcome in ("right", "wrong", "unread"))
        total = right + wrong + unread
        print(f"{kind}: {right} of {total} ({right / total:.0%}), {wrong} wrong, {unread} unread")


if __name__ == "__main__":
    main()
