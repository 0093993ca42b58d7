"""What the patterns for days and for times share: spoken numbers, and a way to scan."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Meaning = TypeVar("Meaning")
Named = dict[str, str]
"""A pattern's groups, in lower case; empty where one did not match."""

_SMALL = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_PLACES = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth",
    "eighteenth", "nineteenth", "twentieth",
)  # fmt: skip
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL, 1)},
    **{word: value for value, word in enumerate(_PLACES, 1)},
    **{word: 10 * value for value, word in enumerate(_TENS, 2)},
    **{"thirtieth": 30, "quarter": 15, "half": 30, "couple": 2, "few": 3},
}
# A pattern that ignores case takes these for English letters, but `lower` does not make them so.
_AS_MATCHED = str.maketrans("İıſ", "iis")


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


DIGIT = any_of(_SMALL[:9])
HOUR_WORD = any_of(_SMALL[:12])
MINUTE_WORD = rf"(?:{any_of(_TENS[:4])}(?:[ -]{DIGIT})?|{any_of(_SMALL[9:])})"
CARDINAL = rf"(?:{any_of(_TENS)}(?:[ -]{DIGIT})?|{any_of(_SMALL)})"
ORDINAL = (
    rf"(?:(?:twenty|thirty)[ -]{any_of(_PLACES[:9])}|thirtieth|{any_of(_PLACES)}"
    r"|\d\d?(?:st|nd|rd|th))"
)
COUNT = (
    rf"(?:\d{{1,4}}(?:\.\d\d?)?|{CARDINAL}|(?:a )?couple(?: of)?|a few|(?:a )?half(?: an?)?|an?)"
)
WITHIN = r"(?:in|within|after)(?: (?:about|around|another|like|the next|exactly|just))?"


def number(said: str) -> int:
    """Of "twenty-fourth", "24th" or "oh five"."""
    if digits := re.search(r"\d+", said):
        return int(digits[0])
    return sum(_VALUES.get(word, 0) for word in re.split(r"[\s-]+", said))


def amount(said: str) -> float:
    """Of what matches `COUNT`."""
    if said[0].isdigit():
        return float(said)
    return 0.5 if "half" in said else number(said) or 1


def phrase(pattern: str) -> re.Pattern[str]:
    """A space in `pattern` stands for any short gap, and an apostrophe for either kind."""
    loose = re.sub(r"(?<!\[) ", r"(?:\\s{1,3})", pattern).replace("'", "['’]")
    return re.compile(rf"(?<![\w$£€₹#/])(?<!\d[.:,])(?:{loose})(?!\w)", re.IGNORECASE)


def groups_of(found: re.Match[str]) -> Named:
    said = found.groupdict("").items()
    return {name: " ".join(words.translate(_AS_MATCHED).lower().split()) for name, words in said}


def scan(
    text: str, readers: Iterable[tuple[re.Pattern[str], Callable[[Named], Meaning | None]]]
) -> Iterator[tuple[int, int, Meaning | None]]:
    """Every match, with None for words that look like a date and are none ("30 February")."""
    for pattern, read in readers:
        for found in pattern.finditer(text):
            try:
                yield *found.span(), read(groups_of(found))
            except (ValueError, OverflowError, LookupError):
                yield *found.span(), None
