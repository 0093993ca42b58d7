"""Words reduced so that two mentions of one thing compare equal."""

from annie.core.words import FUNCTION_WORDS, folded_words
from annie.worker.phrasing import wordset
from annie.worker.promises.lexicon import FILLERS, VAGUE

EMPTY = FUNCTION_WORDS | VAGUE | FILLERS
EMPTY |= wordset("know let go come ready done across along away together hundred thousand")
_SYNONYMS = {
    word: group.split()[0]
    for group in (
        "photo picture pic photograph",
        "document doc",
        "bike bicycle",
        "resume cv",
        "quote quotation estimate price",
        "medicine medication med tablet pill",
        "slide deck presentation",
        "comment feedback",
        "number figure",
        "money cash",
        "parcel package",
        "booking reservation",
        "phone mobile",
    )
    for word in group.split()
}
"""A thing is seldom reported in the word that promised it. Each gives the first of its group."""


def stem(word: str) -> str:
    word = word.removesuffix("'s")
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    word = _SYNONYMS.get(word, word)
    for ending in ("ing", "ed", "ie", "e", "y"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word.removesuffix(ending)
    return word


def stems(text: str) -> list[str]:
    return [stem(word) for word in folded_words(text) if len(word) > 1 and word not in EMPTY]
