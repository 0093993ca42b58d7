"""Names, which a transcriber spells by ear."""

import re
from collections import defaultdict
from functools import lru_cache

from rapidfuzz.distance import JaroWinkler

from annie.core.words import FUNCTION_WORDS, fold, folded_words

_SPELLINGS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ph", "f"),
        ("sch|sh|sz$|z|c(?=[eiy])", "s"),
        ("ck|ch|[cq]", "k"),
        ("x", "ks"),
        ("(?<=.)h|(?<=[aeiou].)e$|(?<=[aeo])w(?![aeiou])", ""),
        ("w", "v"),
        ("[aeiouy]+", "a"),
        (r"(.)\1+", r"\1"),
    )
]
# A capitalised word, unless it is only calling someone: "Thanks, Priya." or "Priya, come here."
_SPOKEN_OF = re.compile(r"(?<!\w)(?!(?<=, )\w+[.!?]|(?<=, )\w+$)([^\W\d_a-z]\w{2,})\b(?![,!])")
_TITLES = frozenset(("mr", "mrs", "ms", "miss", "dr", "prof", "speaker", "unknown"))
_PET_ENDING = re.compile(r"(.)\1?(?:y|ie)$")
_SHORTEST_NICKNAME = 3
_SPELT_NEARLY_ALIKE = 0.92


@lru_cache(maxsize=20_000)
def sound(name: str) -> str:
    """One key for "Kavya" and "Cavia", or "Tomasz" and "Thomas"."""
    name = fold(name)
    for spelling, replacement in _SPELLINGS:
        name = spelling.sub(replacement, name)
    return name


def sounds_in(text: str) -> set[str]:
    """Of the words that may be names."""
    names = (name for name in _SPOKEN_OF.findall(text) if name[0].isupper())
    return {sound(name) for name in names if fold(name) not in FUNCTION_WORDS}


class Speakers:
    """Everyone who has spoken, by each part of their name."""

    def __init__(self) -> None:
        self._by_part: dict[str, set[int]] = defaultdict(set)
        self._known: set[int] = set()
        self.unnamed: set[int] = set()

    def add(self, speaker: int, name: str | None) -> None:
        if speaker not in self._known:
            self._known.add(speaker)
            words = folded_words(name or "")
            parts = [word for word in words if word not in _TITLES and not word.isdigit()]
            for part in parts:
                self._by_part[part].add(speaker)
            if not parts:
                self.unnamed.add(speaker)

    def called(self, word: str) -> set[int]:
        return set(self._by_part.get(word, ()))

    def called_something_like(self, word: str) -> set[int]:
        clipped = _PET_ENDING.sub(r"\1", word.replace("ck", "k"))
        return {
            speaker
            for part, speakers in self._by_part.items()
            if sound(part) == sound(word)
            or (len(clipped) >= _SHORTEST_NICKNAME and part.startswith(clipped))
            or JaroWinkler.similarity(part, word) >= _SPELT_NEARLY_ALIKE
            for speaker in speakers
        }
