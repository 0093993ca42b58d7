"""How lists of words and set phrases are written down."""

import re


def spoken(*alternatives: str) -> re.Pattern[str]:
    """Whole words, in any case, with either kind of apostrophe."""
    either = "|".join(alternatives).replace("'", "['’]")
    return re.compile(rf"(?<![\w'’])(?:{either})(?!\w)", re.IGNORECASE)


def wordset(*lines: str) -> frozenset[str]:
    return frozenset(word for line in lines for word in line.split())
