"""How often ordinary speech is taken for a request, and how many real requests are found.

Each folder holds a `segments.jsonl` in which nobody addresses her. Every turn is credited to the
owner, alone in the room, which is the worst case.
"""

import argparse
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from harness import read_lines

from annie.core.listening.address import THOUGHT, Ear
from annie.core.listening.asking import thought_confidence
from annie.core.listening.keeping import selected
from annie.core.listening.safety import is_emergency
from annie.core.voices import name_of
from annie.core.wire.heard import Turn
from annie.core.words import sentences

_PHRASINGS = Path(__file__).parents[2] / "tests" / "listening" / "phrasings.txt"


def turn(text: str) -> Turn:
    now = datetime.now(UTC)
    return Turn(id=text, text=text, said_at=now, ended_at=now)


def requests_in(texts: list[str]) -> list[str]:
    ear = Ear()
    return [request for text in texts for request in ear.take(turn(text)).requests]


def with_everyone_called(name: str, lines: list[Any]) -> list[str]:
    """The turns that name one of the speakers, with that name changed."""
    names = {line["speaker"].split()[0] for line in lines if name_of(line.get("speaker"))}
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
    return [pattern.sub(name, line["text"]) for line in lines if pattern.search(line["text"])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--phrasings", type=Path, default=_PHRASINGS)
    options = parser.parse_args()
    for folder in options.folders:
        lines = read_lines(folder / "segments.jsonl")
        texts = [line["text"] for line in lines]
        said = [sentence for text in texts for sentence in sentences(text)]
        print(f"{folder.name}: {len(texts)} turns")
        print("  requests:", requests_in(texts))
        for name in ("Annie", "Andy"):
            renamed = with_everyone_called(name, lines)
            print(f"  if everyone were {name}, of {len(renamed)} turns:", requests_in(renamed))
        print("  thoughts:", [one for one in said if thought_confidence(one) >= THOUGHT])
        print("  emergencies:", [text for text in texts if is_emergency(text)])
        print("  turns that Selective keeps some of:", sum(bool(selected(turn(t))) for t in texts))
    phrasings = options.phrasings.read_text("utf-8").splitlines()
    for sign, name in (("+", "requests missed"), ("-", "near misses taken for requests")):
        cases = [line[2:] for line in phrasings if line.startswith(sign)]
        wrong = [one for one in cases if bool(requests_in(one.split(" | "))) != (sign == "+")]
        print(f"{name}: {len(wrong)} of {len(cases)}", *wrong, sep="\n  ")


if __name__ == "__main__":
    main()
