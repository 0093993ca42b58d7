"""Days of speech through the nightly journal, on real processes. Prints what she wrote."""

import argparse
import asyncio
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from harness import http_to, read_lines, scratch_home, settle

from annie import Annie, NewSegment
from annie.core.clients import ContextClient
from annie.core.settings import Settings
from annie.core.wire.journal import JournalPage, JournalQuery

_LOOK_SECONDS = 2


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("segments", type=Path, help="a JSONL file of segments")
    parser.add_argument("--day", type=date.fromisoformat, help="every day, if left out")
    parser.add_argument("--timezone", default="UTC")
    parser.add_argument("--llm-url")
    parser.add_argument("--llm-model")
    return parser


@contextmanager
def home_for(lines: Sequence[dict[str, Any]], given: argparse.Namespace) -> Iterator[Settings]:
    """A running home in which nothing happens unasked."""
    routines = ("briefing", "reflection", "review", "journal", "awakening")
    with scratch_home(
        *("context", "kernel", "worker"),
        owner=next(line["speaker"] for line in lines if line.get("is_owner")),
        timezone=given.timezone,
        llm_url=given.llm_url,
        llm_model=given.llm_model,
        llm_timeout=1800,
        daily_thoughts=0,
        spontaneous=False,
        heartbeat_minutes=0,
        **{f"{name}_time": "off" for name in routines},
    ) as settings:
        yield settings


def run_routine(settings: Settings, name: str, now: str) -> None:
    with http_to(settings, "kernel") as kernel:
        kernel.post(f"/v1/routines/{name}/run", json={"now": now}).raise_for_status()
        while True:
            [routine] = [
                r for r in kernel.get("/v1/routines").json()["routines"] if r["name"] == name
            ]
            if routine["recent"][0]["state"] not in ("due", "running"):
                return
            time.sleep(0.2)


def journal_of(settings: Settings, lines: Iterable[dict[str, Any]], day: date) -> list[JournalPage]:
    """Tells her all up to that day's end, runs its evening, and waits for the footnotes."""

    async def read() -> list[JournalPage]:
        async with ContextClient(settings) as context:
            listed = await context.journal(JournalQuery(day=day))
            return [await context.journal_page(entry.id) for entry in listed.pages]

    with Annie(settings.home) as client:
        client.remember(NewSegment(**one) for one in lines if one["said_at"][:10] <= str(day))
        settle(client)
    run_routine(settings, "journal", f"{day}T23:00")
    while any(page.footnote_state == "owed" for page in asyncio.run(read())):
        time.sleep(_LOOK_SECONDS)
    return asyncio.run(read())


def report(page: JournalPage, lines: Iterable[dict[str, Any]]) -> None:
    said = [line["text"] for line in lines if line["conversation"] == page.conversation]
    copy = "exact" if said == [turn.text for turn in page.turns] else "NOT EXACT"
    print(f"{page.began_at:%a %H:%M} {page.conversation}: {page.length} turns, {copy};", end=" ")
    print(", ".join(page.reasons))
    print(f"    {page.footnote or f'({page.footnote_state})'}", flush=True)


def main() -> None:
    given = arguments(__doc__).parse_args()
    lines = read_lines(given.segments)
    days = sorted({date.fromisoformat(line["said_at"][:10]) for line in lines})
    with home_for(lines, given) as settings:
        for day in [given.day] if given.day else days:
            for page in journal_of(settings, lines, day):
                report(page, lines)


if __name__ == "__main__":
    main()
