"""Promises found with no language model, over HTTP: in a labelled week, or in meetings."""

import argparse
import json
from collections import defaultdict
from collections.abc import Sized
from datetime import datetime
from pathlib import Path
from typing import Any

from harness import read_lines, scratch_home, settle

from annie import Annie, NewSegment
from annie.core.wire.promises import Promise

Line = dict[str, Any]


def heard(lines: list[Line], at_once: int, **settings: str) -> list[Promise]:
    """Every promise, as it stands when the last line has been said."""
    segments = [NewSegment(**line) for line in lines]
    with scratch_home("context", "worker", **settings) as made, Annie(made.home) as client:
        for start in range(0, len(segments), at_once):
            client.remember(segments[start : start + at_once])
            settle(client)
        now = max(datetime.fromisoformat(line["said_at"]) for line in lines)
        return list(client.promises("all", now=now))[::-1]


def share(some: Sized, whole: Sized) -> str:
    return f"{len(some)} of {len(whole)} ({len(some) / max(len(whole), 1):.2f})"


def report_week(promises: list[Promise], labelled: list[Line]) -> None:
    """One is right if it is made in a labelled turn, or a repeat of one, and is the first such."""
    listed = [promise for promise in promises if promise.direction != "between_others"]
    labels = {turn: one for one in labelled for turn in (one["segment"], *one["repeats"])}
    firsts: dict[str, Promise] = {}
    for promise in listed:
        if label := labels.get(promise.segment):
            firsts.setdefault(label["segment"], promise)
    right = [(labels[turn], promise) for turn, promise in firsts.items()]
    print("precision", share(right, listed))
    print("recall", share(right, labelled))
    print("direction", share([p for one, p in right if p.direction == one["direction"]], right))
    print(
        "due day", share([p for one, p in right if (p.due and f"{p.due:%F}") == one["due"]], right)
    )
    for state in ("kept", "cancelled"):
        closed = [
            promise for one, promise in right if one[f"{state}_by"] and promise.state == state
        ]
        print(state, share(closed, [one for one in labelled if one[f"{state}_by"]]))
    still_open = [p for one, p in right if not (one["kept_by"] or one["cancelled_by"])]
    print("wrongly closed", sum(promise.state in ("kept", "cancelled") for promise in still_open))


def report_meetings(promises: list[Promise], lines: list[Line], tagged: set[str]) -> None:
    times = defaultdict(list)
    for line in lines:
        times[line["conversation"]].append(datetime.fromisoformat(line["said_at"]))
    hours = sum((max(said) - min(said)).total_seconds() for said in times.values()) / 3600
    print(f"{len(promises)} in {hours:.1f} hours: {len(promises) / hours:.1f} an hour")
    on_tagged = [promise for promise in promises if promise.segment in tagged]
    print(f"on one of {len(tagged)} tagged utterances:", share(on_tagged, promises))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="holds segments.jsonl, and gold.json or commitments.txt"
    )
    parser.add_argument("--nameless", action="store_true", help="name no speaker but the owner")
    parser.add_argument("--at-once", type=int, default=10**6, help="segments; live speech has 1")
    parser.add_argument("--list", action="store_true", help="print each promise")
    options = parser.parse_args()

    lines = read_lines(options.folder / "segments.jsonl")
    if options.nameless:
        lines = [line if line.get("is_owner") else line | {"speaker": None} for line in lines]
    if (labels := options.folder / "gold.json").exists():
        gold = json.loads(labels.read_text("utf-8"))
        promises = heard(lines, options.at_once, owner=gold["owner"], timezone=gold["timezone"])
        report_week(promises, gold["promises"])
    else:
        promises = heard(lines, options.at_once)
        tagged = (options.folder / "commitments.txt").read_text("utf-8").split()
        report_meetings(promises, lines, set(tagged))
    for one in promises if options.list else ():
        print(one.segment, one.direction, one.with_, one.state, one.due, one.what, sep=" | ")


if __name__ == "__main__":
    main()
