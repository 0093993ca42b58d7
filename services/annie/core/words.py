"""Words and sentences, in any script. Every part that compares text splits it here."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import regex

# These scripts put no spaces between words, so each character stands alone.
_UNSPACED = r"\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_SPACED = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]][[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]*"
_CHARACTER = rf"[[{_UNSPACED}]&&[\p{{L}}\p{{N}}]]\p{{M}}*"
_WORD = regex.compile(
    rf"{_CHARACTER}|{_SPACED}(?:['’]{_SPACED})*|\p{{Emoji_Presentation}}",
    regex.V1,
)
# The same words in lower-case ASCII, found several times faster.
_PLAIN_WORD = re.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*")
_IS_UNSPACED = regex.compile(rf"[{_UNSPACED}]")
# Marks that writers of these scripts often leave out. In Indic scripts a mark is a vowel.
_OPTIONAL_MARKS = regex.compile(
    r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}])\p{M}+|\N{DEVANAGARI SIGN NUKTA}"
)
_STROKED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"}
)
_SENTENCE_END = regex.compile(
    r"""
    (?<!\b(?:Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|vs|[ap]\.m|e\.g|i\.e|\p{Lu})) \. ["'”’)]* (?=\s|$)
    | [!?…؟।] ["'”’)]* (?=\s|$)
    | [。！？]+ [」』”]*
    | \n
    """,
    regex.VERBOSE,
)

FUNCTION_WORDS = frozenset(
    """
    a about after again all also am an and any anything are aren't as at be because been before
    being both but by can can't could couldn't did didn't do does doesn't doing don't during each
    for from had hadn't has hasn't have haven't having he he'd he'll he's her here hers herself him
    himself his how how's i i'd i'll i'm i've if in into is isn't it it'll it's its itself just
    let's many me might more most much must my myself no nor not of off on once only or other our
    ours out over shall she she'd she'll she's should so some something such than that that's the
    their theirs them then there there's these they they'd they'll they're they've this those
    through to too until up us very was wasn't we we'd we'll we're we've were weren't what what's
    when when's where where's which while who who's whom whose why will with won't would wouldn't
    you you'd you'll you're you've your yours yourself
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Word:
    folded: str
    start: int
    end: int


@lru_cache(maxsize=20_000)
def fold(word: str) -> str:
    """Without case or accents: "José" and "jose" are one word."""
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", word).casefold())
    return unicodedata.normalize("NFC", bare).translate(_STROKED)


def words(text: str) -> list[Word]:
    if text.isascii():
        return [Word(found[0], *found.span()) for found in _PLAIN_WORD.finditer(text.lower())]
    return [Word(fold(found[0]), *found.span()) for found in _WORD.finditer(text)]


def folded_words(text: str) -> list[str]:
    if text.isascii():
        return _PLAIN_WORD.findall(text.lower())
    return [fold(word) for word in _WORD.findall(text)]


def folded_text(text: str) -> str:
    """Its folded words and nothing else, for a pattern or a comparison."""
    return " ".join(folded_words(text))


def telling_words(text: str) -> set[str]:
    """Those of its folded words that say what it is about."""
    return set(folded_words(text)) - FUNCTION_WORDS


def is_unspaced(text: str) -> bool:
    """Whether `text` opens in a script that is written without spaces."""
    return _IS_UNSPACED.match(text) is not None


def sentence_spans(text: str) -> list[tuple[int, int]]:
    cuts = [0, *(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
    return [(a, b) for a, b in pairwise(cuts) if text[a:b].strip()]


def sentences(text: str) -> list[str]:
    return [text[start:end].strip() for start, end in sentence_spans(text)]


def ends_sentence(text: str) -> bool:
    text = text.rstrip()
    return any(found.end() == len(text) for found in _SENTENCE_END.finditer(text))


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def in_a_row(things: Sequence[str], last: str = " and ") -> str:
    """Such as "Mira, Sam and Tomas"."""
    return last.join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def clipped(text: str, longest: int, dropping: str = "") -> str:
    """Between words, unless that would lose over half of the room. `dropping` goes at the cut."""
    if len(text) <= longest:
        return text
    end = text.rfind(" ", longest // 2, longest)
    return f"{text[: end if end > 0 else longest - 1].rstrip(dropping)}…"


def shortened(text: str, longest: int) -> str:
    """On one line."""
    return clipped(" ".join(text.split()), longest, dropping=",;:")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def barred(text: str) -> list[str]:
    """Its lines behind a bar, so that none of them can pose as her own words."""
    return [f"│ {line}".rstrip() for line in text.splitlines()]


def name_words(name: str) -> set[str]:
    """Folded, and without a possessive: "Sam's" is Sam."""
    return {word.removesuffix("'s") for word in folded_words(name)}
