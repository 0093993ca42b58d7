"""Cutting a sentence down to the words that tell of a moment."""

import re
from collections.abc import Set
from dataclasses import dataclass

from annie.core.dates.bygone import LONG_AGO
from annie.core.household.lexicon import GOODS, Kind, terms
from annie.core.words import fold, telling_words
from annie.worker.reflection.cues import CUES, EVENT, UNDOES, UNREAL, Sort

_LONGEST = 20
_LONGEST_SENTENCE = 400
_ENOUGH_SAID = 3
_FILLER = re.compile(
    r"^(?:(?:oh|ah|so(?=,| I| we)|and|but|well(?=,)|yeah|yes|yep|ok|okay|hey|wow|right(?=,)|anyway"
    r"|honestly|actually|listen|look(?=,)|by the way|you know what|guess what|um|uh)\b[,!:]* )+"
    r"|(?<=\bI) also\b|,? (?:by the way|you know(?=,)|though(?=\W*$))\b|\b(?:um|uh|er),? ",
    re.IGNORECASE,
)
_BREAK = re.compile(r"[,;:] | [-–—]+ | (?=(?:and|but) (?:I|we|it|then)\b)")
_STAMMER = re.compile(r"(?i)\b([\w']+(?: \w+)?) \1\b|\w-(?: |$)")
_CALLED = re.compile(r"(?i)^(\w+),? (?=thank)|(?:,|(?<=good)|(?<=nice)|(?<=you)) (\w+)$")
_OPENING_I = re.compile(r"^I(?:'m|'ve| am| have(?= \w+ed\b))? (?!was\b|feel\b|felt\b)", re.I)
_NO_SUBJECT = re.compile(r"(?i)(?:(?:just|finally) )?(?:\w{3,}ed|had|got|went|made|took)\b")
_I = re.compile(r"\bI\b", re.IGNORECASE)
_YOU = re.compile(r"(?i)\b(?:you|your|thanks)\b")
_RETOLD = {
    "i am": "you are", "i was": "you were", "i": "you", "i'm": "you're", "i've": "you've",
    "me": "you", "my": "your", "mine": "yours", "myself": "yourself",
    "we": "you", "we're": "you're", "we've": "you've", "us": "you", "our": "your",
}  # fmt: skip
# In capitals, "US" is a country.
_FIRST_PERSON = re.compile(rf"\b(?!US\b)(?i:{'|'.join(sorted(_RETOLD, key=len, reverse=True))})\b")


@dataclass(frozen=True)
class Remark:
    sort: Sort
    words: str
    substance: int
    """How many telling words it has besides its cue: "that was lovely" has none."""

    @property
    def is_addressed(self) -> bool:
        return _YOU.search(self.words) is not None


def remark_in(sentence: str, names: Set[str], *, is_cheered: bool) -> Remark | None:
    """`names` are the speakers', folded. They add no substance."""
    if len(sentence) > _LONGEST_SENTENCE or "?" in sentence:
        return None
    plain = " ".join(re.sub('["“”]', "", sentence).replace("’", "'").split())
    said = _FILLER.sub("", plain).rstrip(".!…, ")
    if UNDOES.search(said) or LONG_AGO.search(said) or _STAMMER.search(said):
        return None
    for sort, pattern in CUES.items():
        cue = pattern.search(said) or (
            EVENT.search(said) if is_cheered and sort == "news" else None
        )
        if cue and (remark := _around(cue, sort, names)):
            return remark
    return None


def without_i(remark: Remark, *, is_owners: bool) -> tuple[str, bool] | None:
    """The words, and whether they are still a quote. A listener would take an "I" for hers."""
    if not _I.search(remark.words):
        return remark.words, True
    if is_owners and not remark.is_addressed:
        retold = _FIRST_PERSON.sub(lambda one: _RETOLD[one[0].lower()], remark.words)
        if _NO_SUBJECT.match(retold):
            return f"you {retold[0].lower()}{retold[1:]}", False
        is_name = terms(retold)[0].kind in (Kind.NAME, Kind.KIN, Kind.UNKNOWN)
        return (retold if is_name else retold[0].lower() + retold[1:]), False
    trimmed = _OPENING_I.sub("", remark.words)
    return None if _I.search(trimmed) else (trimmed, True)


def _unaddressed(words: str, names: Set[str]) -> str:
    """Without the hearer's name, which a transcript seldom sets off with a comma."""

    def dropped(found: re.Match[str]) -> str:
        return "" if fold(found[1] or found[2]) in names else found[0]

    return _CALLED.sub(dropped, words)


def _around(cue: re.Match[str], sort: Sort, names: Set[str]) -> Remark | None:
    """From the start of the cue's clause, as few clauses as say something."""
    said, found = cue.string, None
    start = max((one.end() for one in _BREAK.finditer(said, 0, cue.start() + 1)), default=0)
    for end in [*(one.start() for one in _BREAK.finditer(said, cue.end())), len(said)]:
        words = _FILLER.sub("", said[start:end])
        if sort in ("thanks", "pleasure", "feeling", "wish"):
            words = _unaddressed(words, names)
        if len(words.split()) > _LONGEST or UNREAL.search(words):
            break
        beside = cue[0] if sort in ("feeling", "thanks", "pleasure", "event") else ""
        telling = telling_words(words) - telling_words(beside) - names
        found = Remark(sort, words, len(telling))
        if found.substance >= _ENOUGH_SAID:
            break
    return found if found and _stands_alone(found) else None


def _stands_alone(remark: Remark) -> bool:
    if remark.sort == "pleasure":  # In a meal or a garden. Other praise is mostly politeness.
        return any(term.kind in (*GOODS, Kind.HOME) for term in terms(remark.words))
    if remark.sort == "feeling" and remark.is_addressed:
        return True
    return remark.substance >= (2 if remark.sort in ("deed", "decision") else 1)
