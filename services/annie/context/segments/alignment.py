"""Finding a sentence's words among words that are already stored.

Two hearings of the same speech differ: in where sentences break, in a word here and there, and by
seconds or minutes in their times. So the words find the place, and time only breaks ties.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

from annie.context.log.records import KeptSegment
from annie.core.words import folded_words

_PLACES_TRIED = 30
_SLACK = 4


@dataclass(frozen=True)
class Alignment:
    places: dict[int, int]
    """For each word of the sentence that was found, its place among the stored words."""
    shares: dict[int, float]
    """For each stored segment that was touched, the share of its words that were found."""
    longest_run: int


class StoredWords:
    """The words of `segments`, in order. A word that is claimed is found no more."""

    def __init__(self, segments: Sequence[KeptSegment]) -> None:
        self.segments = segments
        self._words: list[str] = []
        self._owners: list[int] = []
        self._times: list[float] = []
        self._lengths: list[int] = []
        for number, segment in enumerate(segments):
            spoken = folded_words(segment.text)
            self._words += spoken
            self._owners += [number] * len(spoken)
            self._times += [segment.said_at.timestamp()] * len(spoken)
            self._lengths.append(len(spoken))
        self._claimed = [False] * len(self._words)
        self._places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for place, word in enumerate(self._words):
            self._places[word,].append(place)
            if place:
                self._places[self._words[place - 1], word].append(place - 1)

    def align(self, sentence: Sequence[str], said_at: float) -> Alignment | None:
        start = self._likeliest_start(sentence, said_at)
        if start is None:
            return None
        slack = 0 if len(sentence) < 3 else _SLACK + len(sentence) // 4
        first = max(start - slack, 0)
        window = [
            "" if self._claimed[place] else self._words[place]
            for place in range(first, min(start + len(sentence) + slack, len(self._words)))
        ]
        blocks = SequenceMatcher(None, sentence, window, autojunk=False).get_matching_blocks()
        places = {a + i: first + b + i for a, b, size in blocks for i in range(size)}
        found = Counter(self._owners[place] for place in places.values())
        shares = {owner: count / self._lengths[owner] for owner, count in found.items()}
        return Alignment(places, shares, max(block.size for block in blocks))

    def claim(self, places: Iterable[int]) -> None:
        for place in places:
            self._claimed[place] = True

    def are_free(self, places: Iterable[int]) -> bool:
        return not any(self._claimed[place] for place in places)

    def unfound_runs(self, length: int, alignment: Alignment) -> Iterator[tuple[list[int], int]]:
        """Each run of a sentence's words, and how many more they are than those in their place."""
        places = alignment.places
        for found, group in groupby(range(length), key=places.__contains__):
            if found:
                continue
            run = list(group)
            before, after = places.get(run[0] - 1), places.get(run[-1] + 1)
            low = self.first_place(self._owners[after or 0]) if before is None else before + 1
            high = self.first_place(self._owners[before or 0] + 1) if after is None else after
            yield run, len(run) - self._claimed[low:high].count(False)

    def segment_at(self, place: int) -> int:
        return self._owners[place]

    def first_place(self, number: int) -> int:
        return bisect_left(self._owners, number)

    def _likeliest_start(self, sentence: Sequence[str], said_at: float) -> int | None:
        """Each pair of neighbouring words votes for where the sentence would begin."""
        size = min(len(sentence), 2)
        now = bisect_left(self._times, said_at)
        votes: Counter[int] = Counter()
        for offset in range(len(sentence) - size + 1):
            places = self._places.get(tuple(sentence[offset : offset + size]), [])
            nearest = bisect_left(places, now)
            for place in places[max(nearest - _PLACES_TRIED, 0) : nearest + _PLACES_TRIED]:
                if not self._claimed[place]:
                    votes[place - offset] += 1

        def merit(start: int) -> tuple[int, bool, float]:
            place = max(start, 0)
            whole = self._lengths[self._owners[place]] == len(sentence)
            return votes[start], whole, -abs(self._times[place] - said_at)

        return max(votes, key=merit, default=None)
