"""How often the owner's reaction to her is read rightly, and how often one is imagined."""

import argparse
from pathlib import Path

from annie.kernel.trust.reactions import reaction_in


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path, help="such as reaction_sentences.txt")
    reactions, near_misses, label = [], [], ""
    for line in parser.parse_args().sentences.read_text().splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and label == "none":
            near_misses.append(reaction_in(line) is not None)
        elif line and label:
            reactions.append(reaction_in(line) == label)
    print(f"Read rightly: {sum(reactions)} of {len(reactions)}")
    print(f"Near misses taken for one: {sum(near_misses)} of {len(near_misses)}")


if __name__ == "__main__":
    main()
