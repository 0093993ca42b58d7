"""Evidence recall of /v1/search on LoCoMo, over HTTP, with one store for each conversation."""

import argparse
from datetime import datetime
from pathlib import Path
from statistics import mean

from harness import read_lines, scratch_home, settle

from annie import Annie, NewSegment


def recalls(segments: Path, questions: Path, k: int) -> list[float]:
    with (
        scratch_home("context", "worker", timezone="UTC") as settings,
        Annie(settings.home) as annie,
    ):
        annie.remember(NewSegment(**segment) for segment in read_lines(segments))
        settle(annie)
        shares = []
        for asked in read_lines(questions):
            found = annie.search(
                asked["question"], limit=k, now=datetime.fromisoformat(asked["now"])
            )
            evidence = set(asked["evidence"])
            shares.append(len(evidence & {segment.id for segment in found}) / len(evidence))
        return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "locomo", type=Path, help="holds NAME.segments.jsonl and NAME.questions.jsonl"
    )
    parser.add_argument("-k", type=int, default=10)
    options = parser.parse_args()
    everything = []
    for segments in sorted(options.locomo.glob("*.segments.jsonl")):
        name = segments.name.partition(".")[0]
        shares = recalls(segments, segments.with_name(f"{name}.questions.jsonl"), options.k)
        print(f"{name}: {mean(shares):.3f} over {len(shares)} questions")
        everything += shares
    print(f"recall@{options.k}: {mean(everything):.3f} over {len(everything)} questions")


if __name__ == "__main__":
    main()
