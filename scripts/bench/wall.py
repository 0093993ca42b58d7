"""How much of a folder's speech reaches the family, and whether any of it is private.

The folder holds `segments.jsonl` and, if it is labelled, a `gold.json` that lists `private` ids.
"""

import argparse
import json
from pathlib import Path

from harness import machine, read_lines, scratch_home, settle

from annie import Annie, NewSegment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--logistics", type=Path, help="ids that should be shared, one a line")
    parser.add_argument("--live", action="store_true", help="send one segment at a time")
    parser.add_argument("--show", action="store_true", help="print what is shared")
    options = parser.parse_args()
    labels = options.folder / "gold.json"
    gold = json.loads(labels.read_text("utf-8")) if labels.exists() else {}
    settings = {name: gold[name] for name in ("owner", "timezone") if name in gold}
    given = [NewSegment(**line) for line in read_lines(options.folder / "segments.jsonl")]

    with scratch_home("context", "worker", **settings) as made, Annie(made.home) as client:
        for batch in ([one] for one in given) if options.live else [given]:
            client.remember(batch)
            settle(client)
        stored = list(client.segments())
        items = client.list_items(scope="family", now=stored[-1].said_at)

    shared = {segment.id: segment.text for segment in stored if segment.scope == "family"}
    print(f"{machine()}\nshared: {len(shared)} of {len(stored)} segments")
    print(f"on the family's grocery list: {[one.item for one in items]}")
    if private := set(gold.get("private", ())):
        leaked = sorted(private & shared.keys())
        print(f"private, but shared: {len(leaked)} of {len(private)}", *leaked)
    if options.logistics:
        logistics = set(options.logistics.read_text("utf-8").split())
        print(f"logistics shared: {len(logistics & shared.keys())} of {len(logistics)}")
    if options.show:
        print(*(f"{name}: {text}" for name, text in shared.items()), sep="\n")


if __name__ == "__main__":
    main()
