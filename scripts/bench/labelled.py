"""Conversations whose questions have known evidence, and homes that hold them."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from harness import read_lines, scratch_home, settle

from annie import Annie, NewSegment
from annie.core.settings import Settings


@dataclass(frozen=True)
class Asked:
    text: str
    now: datetime
    evidence: set[str]
    """Empty if it has no answer."""


@dataclass(frozen=True)
class Store:
    name: str
    segments: list[NewSegment]
    questions: list[Asked]
    unanswerable: list[Asked]
    changed: list[tuple[Asked, str]]
    """Each with the id of the statement that no longer holds."""
    settings: dict[str, str]


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "folder",
        type=Path,
        help="holds NAME.segments.jsonl, NAME.questions.jsonl and NAME.unanswerable.jsonl for "
        "each store; or segments.jsonl and gold.json for one",
    )
    return parser


def read_stores(folder: Path) -> list[Store]:
    if (folder / "gold.json").exists():
        gold = json.loads((folder / "gold.json").read_text("utf-8"))
        return [_store(folder.name, folder / "segments.jsonl", gold)]
    stores = []
    for segments in sorted(folder.glob("*.segments.jsonl")):
        name = segments.name.partition(".")[0]
        gold = {
            "questions": read_lines(folder / f"{name}.questions.jsonl"),
            "unanswerable": [
                line["question"] for line in read_lines(folder / f"{name}.unanswerable.jsonl")
            ],
        }
        stores.append(_store(name, segments, gold))
    return stores


@contextmanager
def holding(store: Store, *services: str, **settings: object) -> Iterator[tuple[Settings, Annie]]:
    with (
        scratch_home("context", "worker", *services, **store.settings, **settings) as made,
        Annie(made.home) as client,
    ):
        client.remember(store.segments)
        settle(client)
        yield made, client


def _store(name: str, segments: Path, gold: dict[str, Any]) -> Store:
    questions = [
        Asked(one["question"], datetime.fromisoformat(one["now"]), set(one["evidence"]))
        for one in gold["questions"]
    ]
    end = max(asked.now for asked in questions)
    return Store(
        name,
        [NewSegment(**segment) for segment in read_lines(segments)],
        questions,
        [Asked(text, end, set()) for text in gold["unanswerable"]],
        [(Asked(c["question"], end, {c["new"]}), c["old"]) for c in gold.get("changed_facts", [])],
        {"owner": gold.get("owner", "you"), "timezone": gold.get("timezone", "UTC")},
    )
