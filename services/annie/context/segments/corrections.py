"""Putting a better hearing's words in place of those that are stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from annie.context.segments.alignment import Alignment, StoredWords
from annie.core.words import Word, folded_words, is_unspaced, sentence_spans, words

_MISHEARD = 2  # A word or two more than replace them may have been heard in their place.


@dataclass(frozen=True, order=True)
class Edit:
    start: int
    end: int
    text: str


def edits_for(
    text: str, spoken: Sequence[Word], end: int, alignment: Alignment, stored: StoredWords
) -> Iterator[tuple[int, Edit]]:
    """`spoken` is a sentence of `text` that ends at `end`. Yields edits by segment number.

    All of its words find a place: one that is not stored goes with the next word that is.
    """
    runs = [
        (number, list(found))
        for number, found in groupby(
            sorted(alignment.places), lambda i: stored.segment_at(alignment.places[i])
        )
    ]
    first = 0
    for position, (number, found) in enumerate(runs, 1):
        after = len(spoken) if position == len(runs) else found[-1] + 1
        before = stored.segments[number].text
        held, base = words(before), stored.first_place(number)
        low, high = alignment.places[found[0]] - base, alignment.places[found[-1]] - base + 1
        sentence = [
            index
            for start, stop in sentence_spans(before)
            if start < held[high - 1].end and held[low].start < stop
            for index, word in enumerate(held)
            if start <= word.start < stop
        ]
        if _is_misheard(stored, range(base + sentence[0], base + low), found[0] - first):
            low = sentence[0]
        if _is_misheard(stored, range(base + high, base + sentence[-1] + 1), after - found[-1] - 1):
            high = sentence[-1] + 1
        better = text[
            spoken[first].start : spoken[after].start if after < len(spoken) else end
        ].strip()
        if folded_words(better) != [word.folded for word in held[low:high]]:
            stored.claim(range(base + low, base + high))
            stop = held[high].start if high < len(held) else len(before)
            space = "" if high == len(held) or is_unspaced(before[stop]) else " "
            yield number, Edit(held[low].start, stop, better + space)
        first = after


def edited(text: str, edits: Sequence[Edit]) -> str:
    reached = len(text)
    for edit in sorted(edits, reverse=True):
        # Two sentences may have aligned across one another; then the words of both are kept.
        text = text[: edit.start] + edit.text + text[min(edit.end, reached) :]
        reached = edit.start
    return text


def _is_misheard(stored: StoredWords, places: range, replacements: int) -> bool:
    return replacements > 0 and len(places) <= replacements + _MISHEARD and stored.are_free(places)
