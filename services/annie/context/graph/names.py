"""Whether two names may be one. A wrong merge does more harm than a missed one."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from annie.context.search.names import sound
from annie.core.words import FUNCTION_WORDS, folded_words, is_unspaced

Alike = Callable[[str, str], bool]

_TITLES = {
    **dict.fromkeys(("mr", "mister"), "mr"),
    **dict.fromkeys(("mrs", "ms", "miss"), "ms"),
    **dict.fromkeys(("dr", "doctor", "prof", "professor"), "dr"),
}
# These go before or after a first name.
_FAMILIAR = {
    **dict.fromkeys(("uncle", "sir", "bhai", "bhaiya", "grandpa"), "uncle"),
    **dict.fromkeys(("aunt", "aunty", "auntie", "madam", "ma'am", "didi", "grandma"), "aunt"),
    **dict.fromkeys(("ji", "san"), ""),
}
_GENDERS = {"mr": "m", "uncle": "m", "ms": "f", "aunt": "f"}
_LEGAL_FORMS = frozenset(("inc", "ltd", "limited", "llc", "plc", "gmbh", "corp", "pvt"))
# Unlike `sound`, these keep the vowels apart: Meera is Mira, but Mara is not.
_SAME_SOUNDS = [
    (re.compile(spelling), spelt)
    for spelling, spelt in (
        ("ph", "f"),
        ("ck|q|c(?![eiyh])|ch(?=[lr])", "k"),
        ("c(?=[eiy])|sz$|z|sh(?=[lmnr])", "s"),
        ("(?<=[bdgjkrt])h|(?<=[aeiou])h(?![aeiouy])", ""),
        ("w", "v"),
        ("ee|ie$|ey$|y", "i"),
        ("oo", "u"),
        (r"(.)\1+", r"\1"),
    )
]
_LONG_NAME = 7


@dataclass(frozen=True)
class ParsedName:
    words: tuple[str, ...]
    title: str = ""

    def clashes_with(self, other: "ParsedName") -> bool:
        return {_GENDERS.get(self.title), _GENDERS.get(other.title)} == {"m", "f"}

    def is_same(self, other: "ParsedName", alike: Alike = operator.eq) -> bool:
        if len(self.words) != len(other.words):
            return "".join(self.words) == "".join(other.words)
        return all(map(alike, self.words, other.words))

    def is_short_for(self, full: "ParsedName", alike: Alike = operator.eq) -> bool:
        if len(self.words) >= len(full.words):
            return False
        starts, ends = alike(self.words[0], full.words[0]), alike(self.words[-1], full.words[-1])
        if len(self.words) > 1:
            return starts and ends
        if self.title in ("mr", "ms"):  # A whole family shares the surname.
            return self.title == full.title and (starts or ends)
        if self.title == "dr":
            return ends or (starts and full.title == "dr")
        return starts


@lru_cache(maxsize=20_000)
def parse_name(name: str) -> ParsedName:
    words, title = folded_words(name), ""
    if is_unspaced(name) or not words:
        return ParsedName(("".join(words) or name,))
    words[-1] = words[-1].removesuffix("'s")
    while len(words) > 1:
        if words[0] == "the" or words[0] in _TITLES or words[0] in _FAMILIAR.keys() - {"san"}:
            title = (_TITLES | _FAMILIAR).get(words.pop(0)) or title
        elif words[-1] in _LEGAL_FORMS or words[-1] in _FAMILIAR:
            title = _FAMILIAR.get(words.pop()) or title
        else:
            break
    return ParsedName(tuple(words), title)


def sounds_of(name: str) -> list[str]:
    """Any name that may be the same has one of these."""
    words = parse_name(name).words
    telling = [word.removesuffix("'s") for word in words if word not in FUNCTION_WORDS]
    return sorted({sound(word) for word in (*telling, "".join(words))})


def sounds_within(name: str) -> set[tuple[str, ...]]:
    """This name, or a longer form of it, has all the sounds of one of these."""
    words = parse_name(name).words
    telling = [word.removesuffix("'s") for word in words if word not in FUNCTION_WORDS] or words
    return {(sound(telling[0]), sound(telling[-1])), (sound("".join(words)),)}


def is_spelt_alike(one: str, other: str) -> bool:
    if one == other or sound(one) != sound(other) or not one.isalpha():
        return one == other
    one, other = _spelt(one), _spelt(other)
    # Endings tell Francis from Frances.
    return one == other or (
        min(len(one), len(other)) >= _LONG_NAME
        and (one[:2], one[-2:]) == (other[:2], other[-2:])
        and Levenshtein.distance(one, other) == 1
    )


def _spelt(word: str) -> str:
    for spelling, spelt in _SAME_SOUNDS:
        word = spelling.sub(spelt, word)
    return word
