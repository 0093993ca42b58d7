"""Telling what is new in heard speech from what repeats speech that is already stored."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby

from annie.context.log.records import KeptSegment
from annie.context.segments.alignment import Alignment, StoredWords
from annie.core.ids import derived_id
from annie.core.wire.heard import Turn
from annie.core.words import Word, sentence_spans, words

_SAME_SENTENCE = 0.7  # The share of its words that another hearing of a sentence has.
_WHOLE_SEGMENT = 0.8
_FEWEST_TELLING = 3  # Fewer words than this are said too often to identify anything.
_BRIEF_WITHIN_SECONDS = 30
_LONGEST_SENTENCE = 80
_LONGEST_PIECE = 600
_NUMBERED_VOICE = re.compile(r"Speaker \d+")


@dataclass
class Comparison:
    fresh: list[Turn] = field(default_factory=list)
    revised: dict[str, KeptSegment] = field(default_factory=dict)
    repeated: list[KeptSegment] = field(default_factory=list)


@dataclass
class _Sentence:
    turn: Turn
    start: int
    end: int
    words: list[Word]
    new: list[tuple[int, int]]
    """The stretches of the turn's text that are not known to be stored."""

    @property
    def text(self) -> str:
        return self.turn.text[self.start : self.end].strip()

    def align_with(self, stored: StoredWords) -> Alignment | None:
        folded = [word.folded for word in self.words]
        return stored.align(folded, _time_at(self.turn, self.start).timestamp()) if folded else None


def compare(turns: Sequence[Turn], segments: Sequence[KeptSegment], *, final: bool) -> Comparison:
    """With `final`, the turns are Omi's last word on the speech, and correct what is stored."""
    stored = StoredWords(segments)
    by_turn = [list(_sentences(turn)) for turn in turns]
    comparison = Comparison()
    confirmed: set[str] = set()

    def certainty(sentence: _Sentence) -> tuple[bool, float, int]:
        alignment = sentence.align_with(stored)
        share = len(alignment.places) / len(sentence.words) if alignment else 0
        return len(sentence.words) >= _FEWEST_TELLING, share, len(sentence.words)

    # The surest go first, so that a similar sentence cannot take another's place.
    for sentence in sorted((s for turn in by_turn for s in turn), key=certainty, reverse=True):
        alignment = sentence.align_with(stored)
        if alignment and _repeats(sentence, alignment, stored, confirmed):
            stored.claim(alignment)
            _settle(sentence, alignment, stored, comparison, final)
            confirmed |= {segments[number].conversation for number in alignment.shares}

    for turn, sentences in zip(turns, by_turn, strict=True):
        comparison.fresh += _pieces(turn, [span for sentence in sentences for span in sentence.new])
    return comparison


def _sentences(turn: Turn) -> Iterator[_Sentence]:
    for start, end in sentence_spans(turn.text):
        spoken = [
            Word(w.folded, start + w.start, start + w.end) for w in words(turn.text[start:end])
        ]
        for first in range(0, len(spoken), _LONGEST_SENTENCE):
            after = first + _LONGEST_SENTENCE
            begin = spoken[first].start if first else start
            stop = spoken[after].start if after < len(spoken) else end
            yield _Sentence(turn, begin, stop, spoken[first:after], [(begin, stop)])


def _repeats(
    sentence: _Sentence, alignment: Alignment, stored: StoredWords, confirmed: set[str]
) -> bool:
    share = len(alignment.places) / len(sentence.words)
    if len(sentence.words) >= _FEWEST_TELLING:
        holds_a_segment = max(alignment.shares.values(), default=0) >= _WHOLE_SEGMENT
        return share >= _SAME_SENTENCE or (
            holds_a_segment and alignment.longest_run >= _FEWEST_TELLING
        )
    if share < 1:
        return False
    segment = stored.segments[min(alignment.shares)]
    apart = abs((segment.said_at - sentence.turn.said_at).total_seconds())
    return (
        segment.id == sentence.turn.id
        or segment.conversation in confirmed
        or apart <= _BRIEF_WITHIN_SECONDS
    )


def _settle(
    sentence: _Sentence,
    alignment: Alignment,
    stored: StoredWords,
    comparison: Comparison,
    final: bool,
) -> None:
    """Record what a repeated sentence adds: a name, a correction, or words that were missed."""
    sentence.new = _unfound_runs(sentence, alignment)
    for number, share in alignment.shares.items():
        before = stored.segments[number]
        if share < 0.5 and len(alignment.shares) > 1:
            continue  # A stray word at the sentence's edge.
        after = _credited(comparison.revised.get(before.id, before), sentence.turn, final)
        differs = len(alignment.places) < len(sentence.words)
        alone = len(alignment.shares) == 1 and len(sentence_spans(before.text)) == 1
        if final and differs and alone and share >= _SAME_SENTENCE:
            after, sentence.new = after.model_copy(update={"text": sentence.text}), []
        comparison.repeated.append(before)
        if after != before:
            comparison.revised[before.id] = after


def _credited(segment: KeptSegment, turn: Turn, final: bool) -> KeptSegment:
    """A name replaces a number, and anything replaces nothing."""
    named = turn.speaker is not None and not _NUMBERED_VOICE.fullmatch(turn.speaker)
    if (final and named) or (segment.speaker is None and turn.speaker is not None):
        return segment.model_copy(update={"speaker": turn.speaker, "is_owner": turn.is_owner})
    return segment


def _unfound_runs(sentence: _Sentence, alignment: Alignment) -> list[tuple[int, int]]:
    runs = []
    for found, group in groupby(range(len(sentence.words)), key=alignment.places.__contains__):
        run = list(group)
        if not found and len(run) >= _FEWEST_TELLING:
            is_last = run[-1] == len(sentence.words) - 1
            end = sentence.end if is_last else sentence.words[run[-1]].end
            runs.append((sentence.words[run[0]].start, end))
    return runs


def _pieces(turn: Turn, spans: list[tuple[int, int]]) -> Iterator[Turn]:
    """Neighbouring stretches make one turn again, up to a length that is good to quote."""
    joined: list[tuple[int, int]] = []
    for start, end in spans:
        touches = joined and not turn.text[joined[-1][1] : start].strip()
        if touches and end - joined[-1][0] <= _LONGEST_PIECE:
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    for number, (start, end) in enumerate(joined):
        text = turn.text[start:end].strip()
        is_whole = text == turn.text.strip()
        yield turn.model_copy(
            update={
                "id": turn.id if is_whole else f"{turn.id}-{derived_id(start, text)[:8]}",
                "text": text,
                "said_at": _time_at(turn, start),
                "ended_at": _time_at(turn, end),
                "opens_conversation": turn.opens_conversation and number == 0,
            }
        )


def _time_at(turn: Turn, character: int) -> datetime:
    return turn.said_at + (turn.ended_at - turn.said_at) * (character / len(turn.text))
