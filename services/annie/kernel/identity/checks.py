"""What code can count in a message of hers."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import regex

from annie.core.prose.candour import PLAIN
from annie.core.words import folded_text, sentences

_EMOJI = regex.compile(r"(?=\p{Emoji_Presentation}|.\N{VARIATION SELECTOR-16})\X")
# Others' words, addresses, and what code adds to a reply on a line of its own.
_NOT_HERS = re.compile(r'“[^”]*”|"[^"\n]*"|https?://\S+|^[│>].*|^\(.*\)$', re.MULTILINE)
_NUMBERED = re.compile(r"^[^\S\n]*\d+\.\s", re.MULTILINE)
_FLATTERY = r"""
    \b(?:great|good|excellent|brilliant|fantastic|wonderful|amazing|insightful)\ (?:question|point)
    | \bwhat\ an?\ (?:great|brilliant|wonderful|fantastic|amazing)\ (?:idea|thought)
    | \byou(?:'re|\ are)\ (?:absolutely\ right|(?:so\ |a\ )?(?:smart|brilliant|amazing|genius))
"""


def _matches(pattern: str) -> Callable[[str], int]:
    compiled = re.compile(pattern, re.VERBOSE | re.MULTILINE)
    return lambda text: len(compiled.findall(text.casefold().replace("’", "'")))


def _sentences(text: str) -> list[str]:
    return [one for one in sentences(_NUMBERED.sub("", text)) if re.search(r"\w", one)]


# For each kind: its name for the owner, and how it is counted.
_COUNTS: dict[str, tuple[str, Callable[[str], int]]] = {
    "words": ("words", lambda text: len(text.split())),
    "sentences": ("sentences", lambda text: len(_sentences(text))),
    "characters": ("characters", lambda text: len(text.strip())),
    "sentence_words": (
        "words in a sentence",
        lambda text: max((len(one.split()) for one in _sentences(text)), default=0),
    ),
    "emoji": ("emoji", lambda text: len(_EMOJI.findall(text))),
    "exclamations": ("exclamation marks", _matches("[!！]")),
    "questions": ("questions", _matches("[?？؟]+")),
    "closing_question": ("closing question", _matches(r"[?？؟]\W*\Z")),
    "dashes": ("dashes", _matches(r"— | \ –\  | \ --\ ")),
    "lists": ("lists", _matches(r"^\s*(?:[-*•]|\d+[.)])\ ")),
    "markup": ("markdown", _matches(r"\*\* | ` | ^\#{1,6}\  | ^\s*[-*]\ ")),
    "apology": (
        "apologies",
        _matches(r"\bsorry\b(?!\ (?:to\ hear|for\ your)) | \bi\ apologi[sz]e | \bapologies"),
    ),
    "flattery": ("flattery", _matches(_FLATTERY)),
    "swearing": ("swearing", _matches(r"\b(?:fuck\w*|shit\w*|damn\w*|crap|bastard|bitch\w*)\b")),
    "body": ("claims of a body", _matches(PLAIN["body"])),
    "guilt": (
        "language of guilt or dependency",
        _matches(f"{PLAIN['guilt']} | {PLAIN['dependency']}"),
    ),
}
SHAPES = ("words", "sentences", "characters", "lists", "markup")
"""A briefing or a letter has a shape of its own, so these apply only to conversation."""


@dataclass(frozen=True)
class Check:
    kind: str
    most: int = 0
    phrase: str = ""
    """For the kinds `phrase` and `opening`."""

    def __str__(self) -> str:
        if self.phrase:
            return f"never {'opens with' if self.kind == 'opening' else 'says'} “{self.phrase}”"
        name = _COUNTS[self.kind][0]
        return f"{name}: at most {self.most}" if self.most else f"no {name}"

    def is_broken_by(self, message: str) -> bool:
        text = _NOT_HERS.sub("", message).strip()
        if not self.phrase:
            return _COUNTS[self.kind][1](text) > self.most
        said, sought = folded_text(text), folded_text(self.phrase)
        if not sought:  # A mark, such as ":)".
            return self.phrase in text
        # "Delve" also bans "delves" and "delving". A short word's endings make other words.
        forms = re.escape(sought)
        if len(sought) > 4:
            forms = rf"{forms}(?:'?s|e?d)?|{re.escape(sought.removesuffix('e'))}ing"
        opening = "^" if self.kind == "opening" else r"(?<!\S)"
        return re.search(rf"{opening}(?:{forms})(?!\S)", said) is not None
