"""What the worker makes of labelled speech: entities found and typed, extras, facts, and speed.

It measures extraction alone, so a name's type is a plain vote and spellings are not merged.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from harness import read_lines

from annie.core.relations import RELATIONS
from annie.core.settings import Settings
from annie.core.wire.findings import BELIEVED, Claim, Mention
from annie.core.wire.segments import Segment
from annie.core.wire.understanding import Passage
from annie.core.words import folded_words
from annie.worker.facts import read_facts
from annie.worker.understanding.grammar import fetch_parser, load_parser
from annie.worker.understanding.scene import Scene

EARLIER_TURNS = 12
UNSTATED = {"speaker": None, "is_owner": False, "origin": "overheard", "scope": "private"}


def passages(turns: list[Segment], batch: int) -> Iterator[Passage]:
    for _, group in groupby(turns, key=lambda turn: turn.conversation):
        talk = list(group)
        for start in range(0, len(talk), batch):
            yield Passage(
                turns=talk[max(start - EARLIER_TURNS, 0) : start + batch],
                fresh=[turn.id for turn in talk[start : start + batch]],
            )


def key(name: str) -> str:
    return " ".join(folded_words(name))


def report_entities(mentions: list[Mention], labelled: list[dict[str, Any]]) -> None:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for mention in mentions:
        if mention.thing.reference != "unnamed":
            votes[key(mention.thing.name)][mention.thing.type] += 1
    missed, mistyped, extras = [], [], set(votes)
    for entity in labelled:
        names = {key(name) for name in (entity["name"], *entity["aliases"])} & votes.keys()
        extras -= names
        vote = sum((votes[name] for name in sorted(names)), Counter[str]()).most_common(1)
        if not vote:
            missed.append(entity["name"])
        elif vote[0][0] != entity["type"]:
            mistyped.append(f"{entity['name']} ({vote[0][0]})")
    found = len(labelled) - len(missed)
    print(f"Entities found: {found} of {len(labelled)}. Missed: {', '.join(missed)}")
    print(f"Type right: {found - len(mistyped)} of {found}. Wrong: {', '.join(mistyped)}")
    print(f"Names not among the labels: {len(extras)}: {', '.join(sorted(extras))}")


def describe(claim: Claim) -> str:
    said = RELATIONS[claim.relation].phrase.format(subject=claim.subject.name, value=claim.value)
    kind = "ended" if claim.ended else "fact" if claim.confidence >= BELIEVED else "note"
    return f"{claim.segment} {kind}: {said} | {claim.quote}"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("segments", type=Path, help="JSON Lines; a gold.json beside it is used")
    options.add_argument("--batch", type=int, default=200, help="fresh turns in a passage")
    options.add_argument("--nameless", action="store_true", help="keep only the owner's name")
    options.add_argument("--show", action="store_true", help="list the claims, to be read")
    args = options.parse_args()

    labels = args.segments.with_name("gold.json")
    gold = json.loads(labels.read_text("utf-8")) if labels.exists() else {}
    settings = Settings(**{name: gold[name] for name in ("owner", "timezone") if name in gold})
    turns = [Segment(**UNSTATED | {"source": "bench"} | row) for row in read_lines(args.segments)]
    if args.nameless:
        turns = [t if t.is_owner else t.model_copy(update={"speaker": None}) for t in turns]
    parser = load_parser(fetch_parser(settings.cache))

    found: list[Mention | Claim] = []
    began = time.process_time()
    for passage in passages(turns, args.batch):
        with parser.memory_zone():
            found += read_facts(Scene(passage, settings, parser))
    rate = len(turns) / (time.process_time() - began)

    claims = [one for one in found if isinstance(one, Claim)]
    facts = sum(claim.confidence >= BELIEVED for claim in claims)
    print(f"{len(turns)} segments, {rate:.0f} a second of CPU")
    print(f"Facts: {facts}. Notes: {len(claims) - facts}")
    if gold:
        report_entities([one for one in found if isinstance(one, Mention)], gold["entities"])
    if args.show:
        print(*map(describe, claims), sep="\n")


if __name__ == "__main__":
    main()
