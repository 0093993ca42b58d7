"""Names, which a transcriber spells by ear."""

import re
from collections import defaultdict
from collections.abc import Iterator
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
_CAPITALISED = re.compile(r"(?<!\w)[^\W\d_a-z]\w{2,}\b")
# Calling someone is not speaking of them: "Thanks, Priya." or "Hey Priya, come here."
_LEADS_TO_A_CALL = re.compile(
    r"(?:^|[^\w\s]|\b(?:hey|hi|hello|bye|thanks|you|sorry|please|yes|yeah|yep|no|ok|okay|oh|wow|so"
    r"|well|morning|night|luck))\s*$",
    re.IGNORECASE,
)
TITLES = frozenset(("mr", "mrs", "ms", "miss", "dr", "doctor", "prof", "speaker", "unknown"))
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


def names_in(text: str) -> list[str]:
    """Words that can only be names, since they do not open a sentence."""
    return [name for name, before in _spoken_of(text) if before.rstrip()[-1:] not in ".?!"]


def sounds_in(text: str) -> set[str]:
    """Of the words that may be names."""
    return {sound(name) for name, _ in _spoken_of(text)}


def _spoken_of(text: str) -> Iterator[tuple[str, str]]:
    """Each capitalised word, with what comes just before it."""
    for found in _CAPITALISED.finditer(text):
        name, start, end = found[0], *found.span()
        before, after = text[max(start - 12, 0) : start], text[end : end + 1]
        is_call = before.endswith(", ") and after in ".!?"
        is_call |= after in (",", "!") and bool(_LEADS_TO_A_CALL.search(before))
        if name[0].isupper() and not is_call and fold(name) not in FUNCTION_WORDS:
            yield name, before


class Speakers:
    """Everyone who has spoken, by each part of their name."""

    def __init__(self) -> None:
        self._by_part: dict[str, set[int]] = defaultdict(set)
        self._by_label: dict[str, set[int]] = defaultdict(set)
        self._known: set[int] = set()
        self.unnamed: set[int] = set()

    def add(self, speaker: int, name: str | None) -> None:
        if speaker not in self._known:
            self._known.add(speaker)
            words = folded_words(name or "")
            parts = [word for word in words if word not in TITLES and not word.isdigit()]
            for part in parts:
                self._by_part[part].add(speaker)
            if not parts:
                self.unnamed.add(speaker)
            if words[:1] == ["speaker"] and words[-1].isdecimal():
                self._by_label[f"speaker {words[-1].lstrip('0')}"].add(speaker)
            elif words[:1] in (["dr"], ["doctor"]):
                self._by_label["doctor"].add(speaker)

    def labelled(self, label: str) -> set[int]:
        """A label is "speaker 2", or "doctor" for anyone with that title."""
        return set(self._by_label.get(label, ()))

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
