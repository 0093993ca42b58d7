"""What the patterns for mail share."""

import re
from collections.abc import Callable
from functools import cache

from annie.core.words import FUNCTION_WORDS, folded_words, sentences

LONGEST_READ = 4000
"""Characters of a message that are looked at."""
SUPPOSED = re.compile(r"(?i)(?:^|(?<=[.!?\n]))[^\S\n]*(?:if|should) (?:you|this)\b[^.!?\n]*")
"""A sentence that holds only in some case: "If you can't come, you must tell us"."""
_WRAPPED = re.compile(r"(?<=[^\n]{50}[^\n.!?:])\n(?=[^\W\d]|[$£€₹]|\d+ )|(?<=[a-z,])\n(?=[a-z]+ )")
_LINK = re.compile(r"<?(?:https?://|www\.)\S+")
_REPLYING = re.compile(r"^(?:\s*(?:re|fwd?|aw|wg|sv|tr)\s*:)+\s*", re.I)
_DATED = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|june?|july?|may|aug(ust)?|sept?(ember)?|oct(ober)?"
    r"|(nov|dec)(ember)?|(mon|tues|wednes|thurs|fri|satur|sun)day|.*\d.*"
)


class Cues:
    """Whole words in any case, found in one pass. They are compiled when first used."""

    def __init__(self, *patterns: str) -> None:
        self._pattern: Callable[[], re.Pattern[str]] = cache(
            lambda: re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)", re.I | re.M)
        )

    def first(self, text: str) -> re.Match[str] | None:
        return self._pattern().search(text)

    def all(self, text: str) -> list[re.Match[str]]:
        return list(self._pattern().finditer(text))

    def count(self, text: str) -> int:
        return len({found[0].lower() for found in self.all(text)})


def unwrapped(text: str) -> str:
    """Its start, with each sentence on one line."""
    return _WRAPPED.sub(" ", text[:LONGEST_READ])


def prose(text: str) -> str:
    """As cues expect it: without links, and with plain apostrophes."""
    linkless = _LINK.sub("", text[: 5 * LONGEST_READ])
    return re.sub(r"[ \t]+", " ", unwrapped(linkless)).replace("’", "'")


def bare_subject(subject: str) -> str:
    return _REPLYING.sub("", subject)


def said_in(subject: str, body: str) -> list[str]:
    """A reply's subject is someone else's words."""
    return sentences(prose(body if _REPLYING.match(subject) else f"{subject}\n{body}"))


def undated_words(text: str) -> list[str]:
    """Without dates and numbers, which differ between messages of one kind."""
    return [
        word.removesuffix("'s")
        for word in folded_words(text)
        if word not in FUNCTION_WORDS and not _DATED.fullmatch(word)
    ]
