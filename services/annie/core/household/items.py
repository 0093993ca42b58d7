"""The items of a shared list: which are one and the same, and which anyone may see."""

import re

from annie.core.household.lexicon import GOODS, Kind, terms
from annie.core.words import folded_words

ARTICLES = frozenset(
    {"a", "an", "the", "some", "more", "any", "another", "extra", "new", "few", "of", "our"}
)
_AMOUNTS = frozenset({Kind.NUMBER, Kind.MEASURE})
_PLURAL = re.compile(r"(?:(?<=[sxo])|(?<=[cs]h))es$|(?<!s)s$")
# "Berry" and "berries", "chilli" and "chillies", "cookie" and "cookies" meet at the "i".
_ENDING = re.compile(r"(?:ie|y)$")
_IRREGULAR = {"loaves": "loaf", "leaves": "leaf", "knives": "knife"}
SEPARATOR = re.compile(r"(?:(?<!\s)\s+)?(?:,\s*(?:and\s)?|\band\b|\bplus\b|&)\s*", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:(?:an?|the|some|more)\s+)+(?!dozen|few|couple)", re.IGNORECASE)


def named_items(text: str) -> list[str]:
    """Of "some limes, a mop and 2 eggs", each as it is to be shown."""
    pieces = (piece.strip(" .!?\"'“”") for piece in SEPARATOR.split(text))
    return [_ARTICLE.sub("", piece) for piece in pieces if piece]


def item_key(item: str) -> str:
    """The same for "Eggs", "an egg" and "two dozen eggs"."""
    start = next(
        (t.start for t in terms(item) if t.kind not in _AMOUNTS and t.text not in ARTICLES), 0
    )
    singular = (
        _IRREGULAR.get(word) or _PLURAL.sub("", word) for word in folded_words(item[start:])
    )
    return " ".join(_ENDING.sub("i", word).removesuffix("e") for word in singular) or item


def is_harmless(item: str) -> bool:
    """Whether it is everyday goods and nothing more. An unknown word may be a medicine."""
    kinds = {term.kind for term in terms(item) if term.text not in ARTICLES}
    return bool(kinds & GOODS) and kinds <= GOODS | _AMOUNTS | {Kind.VARIETY}
