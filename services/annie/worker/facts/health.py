"""Reading conditions, medicines and foods by their words, which the tagger seldom knows."""

import re
from collections.abc import Iterator

from annie.worker.facts.complements import Spot, Value, is_whole
from annie.worker.facts.domains import DRUG, EPONYMS, FORGONE

_DOSE = re.compile(r"\d+(?:\.\d+)? ?(?:mg|mcg|ml|milligrams?|units)(?: of)? ", re.I)
_NAMED = re.compile(
    rf"(?:{'|'.join(sorted(EPONYMS))})['’]?s?(?: disease)?\b|type (?:[12]|one|two) diabetes\b", re.I
)


def drug(spot: Spot) -> Iterator[Value]:
    """Such as "10 mg of ramipril"."""
    dose = _DOSE.match(spot.text)
    index = _after(spot, dose.end()) if dose else spot.index
    if DRUG.fullmatch(word := spot.sentence.word(index)):
        yield Value(word, index + 1)


def named_condition(spot: Spot) -> Iterator[Value]:
    if found := _NAMED.match(spot.text):
        end = _after(spot, found.end())
        if not spot.sentence.at(end).tag.startswith("NN") or is_whole(spot.sentence, end):
            yield Value(found[0], end)


def forgone(spot: Spot) -> Iterator[Value]:
    """What people leave out of their diet, for good and not for this evening."""
    sentence, end = spot.sentence, spot.index + 1
    is_lasting = sentence.at(end).is_mark or sentence.word(end) in ("anymore", "in", "last", "and")
    if sentence.word(spot.index) in FORGONE and is_lasting:
        yield Value(sentence.word(spot.index), end)


def alcohol(spot: Spot) -> Iterator[Value]:
    """What "I don't drink" leaves unsaid."""
    if spot.sentence.word(spot.index) in ("", ".", "!"):
        yield Value("alcohol", spot.index)


def _after(spot: Spot, characters: int) -> int:
    """The first term past so many characters of the spot's text."""
    reached, index = spot.sentence.at(spot.index).start + characters, spot.index
    while index < len(spot.sentence.terms) and spot.sentence.at(index).start < reached:
        index += 1
    return index
