"""Reading by rule: which sentences bear on a question, which clash, and what they bear out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations, product

from annie.core.dates.names import MONTHS, WEEKDAYS
from annie.core.words import folded_words, sentences, telling_words
from annie.kernel.models.protocol import tokens_in

_STEM = 5
_LONGEST_SENTENCE = 400
_MOST_ANGLES = 3
_COMPARED = 6
_SAME_SUBJECT = 0.7
_BORNE_OUT = 0.5
_LINK = re.compile(r"\[([^][]*)\]\([^()\s]*\)")
_FIGURE = re.compile(r"\d+(?:[.,:]\d+)*")
_NUMBERS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_DATES = frozenset([*WEEKDAYS, *MONTHS]) - {"may"}
_DENIAL = re.compile(r"\b(?:not|no|never|cannot|without)\b|n['’]t\b", re.IGNORECASE)
_PARTS = re.compile(r"[?;]\s|\s(?:vs\.?|versus|compared (?:to|with))\s|,? and (?=wh|how\b)", re.I)


@dataclass(frozen=True)
class Claim:
    source: str
    sentence: str


def stems(text: str) -> set[str]:
    return {_stem(word) for word in telling_words(text)}


def _stem(word: str) -> str:
    return word.removesuffix("'s").removesuffix("s").removesuffix("e")[:_STEM]


def angles(question: str) -> list[str]:
    """The question, and its parts if it has several."""
    parts = [part.strip(" ?") for part in _PARTS.split(question) if stems(part)]
    return [question, *(parts if len(parts) > 1 else [])][:_MOST_ANGLES]


def best_first(question: str, text: str) -> list[tuple[int, str]]:
    """Sentences with their places. A word that is all over the page counts for little."""
    found = [one[:_LONGEST_SENTENCE] for one in dict.fromkeys(sentences(_LINK.sub(r"\1", text)))]
    asked = stems(question)
    shared = [asked & stems(sentence) for sentence in found]
    weights = {stem: 1 + 1 / max(sum(stem in one for one in shared), 1) for stem in asked}
    return sorted(
        enumerate(found), key=lambda pair: -sum(map(weights.__getitem__, shared[pair[0]]))
    )


def extract(question: str, text: str, tokens: int) -> str:
    kept = []
    for place, sentence in best_first(question, text):
        if (cost := tokens_in(sentence) + 1) <= tokens:
            kept.append((place, sentence))
            tokens -= cost
    return " ".join(sentence for _, sentence in sorted(kept))


def clashes(question: str, texts: Mapping[str, str]) -> list[tuple[Claim, Claim]]:
    """Like sentences of two sources, with other figures or dates, or of which one denies."""
    asked = stems(question)
    claims = [
        [
            Claim(source, one)
            for _, one in best_first(question, text)[:_COMPARED]
            if asked & stems(one)
        ]
        for source, text in texts.items()
    ]
    found: list[tuple[Claim, Claim]] = []
    for ours, theirs in combinations(claims, 2):
        alike = [pair for pair in product(ours, theirs) if _are_alike(*pair)]
        # A page that gives a summer and a winter price does not differ from another that does.
        agreed = {claim for pair in alike if not _differ(*pair) for claim in pair}
        for pair in alike:
            if agreed.isdisjoint(pair) and not any(_are_alike(pair[0], one) for one, _ in found):
                found.append(pair)
    return found


def is_borne_out(answer: str, texts: Iterable[str]) -> bool:
    """Whether all its figures, and most of its words, stand in what was read."""
    read, said = "\n".join(texts), stems(answer)
    is_alike = len(said & stems(read)) >= _BORNE_OUT * len(said) > 0
    return is_alike and _figures(answer) <= _figures(read)


def _figures(text: str) -> set[str]:
    words = [word.removesuffix("s") for word in folded_words(text)]
    written = {str(_NUMBERS.index(word) + 2) for word in words if word in _NUMBERS}
    # "1,200", "09:00" and "12.00" are "1200", "9" and "12".
    bare = (re.sub(r"^0+(?=\d)|,(?=\d{3}\b)|[.,:]00$", "", one) for one in _FIGURE.findall(text))
    return {*bare, *written, *_DATES.intersection(words)}


def _subject(sentence: str) -> set[str]:
    words = folded_words(_FIGURE.sub(" ", _DENIAL.sub(" ", sentence)))
    return stems(" ".join(word for word in words if not _figures(word)))


def _are_alike(one: Claim, other: Claim) -> bool:
    ours, theirs = _subject(one.sentence), _subject(other.sentence)
    fewer, more = sorted((len(ours), len(theirs)))
    return len(ours & theirs) >= max(2, _SAME_SUBJECT * fewer, more / 3)


def _differ(one: Claim, other: Claim) -> bool:
    ours, theirs = _figures(one.sentence), _figures(other.sentence)
    if ours - theirs and theirs - ours:
        return True
    return bool(_DENIAL.search(one.sentence)) != bool(_DENIAL.search(other.sentence))
