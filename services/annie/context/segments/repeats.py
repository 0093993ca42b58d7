"""Telling what is new in heard speech from what repeats speech that is already stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from annie.context.log.records import KeptSegment
from annie.context.segments.alignment import Alignment, StoredWords
from annie.context.segments.corrections import Edit, edited, edits_for
from annie.context.segments.hearings import Quality, are_well_timed, credited, overlap, quality
from annie.core.ids import derived_id
from annie.core.wire.heard import Turn
from annie.core.words import Word, sentence_spans, words

_SAME_SENTENCE = 0.7  # The share of its words that another hearing of a sentence has.
_WHOLE_SEGMENT = 0.8
_SAME_AT_ONCE = 0.6
_TOGETHER = 0.5  # Seconds.
_HALF = 0.5
_FEWEST_TELLING = 3  # Fewer words than this are said too often to identify anything.
_SAME_MOMENT = timedelta(seconds=30)
_LONGEST_SENTENCE = 80
_LONGEST_PIECE = 600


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


def compare(turns: Sequence[Turn], segments: Sequence[KeptSegment], source: str) -> Comparison:
    """Where two hearings of a sentence differ, the words of the better route are kept."""
    stored = StoredWords(segments)
    by_turn = [list(_sentences(turn)) for turn in turns]
    comparison = Comparison()
    edits: dict[int, list[Edit]] = defaultdict(list)
    ids = {turn.id for turn in turns}
    confirmed = {segment.conversation for segment in segments if segment.id in ids}

    def certainty(sentence: _Sentence) -> tuple[bool, float, int]:
        alignment = sentence.align_with(stored)
        share = len(alignment.places) / len(sentence.words) if alignment else 0
        return len(sentence.words) >= _FEWEST_TELLING, share, len(sentence.words)

    # The surest go first, so that a similar sentence cannot take another's place.
    for sentence in sorted((s for turn in by_turn for s in turn), key=certainty, reverse=True):
        alignment = sentence.align_with(stored)
        if not (alignment and _repeats(sentence, alignment, stored, confirmed, source)):
            continue
        stored.claim(alignment.places.values())
        touched = [segments[number] for number in alignment.shares]
        confirmed |= {segment.conversation for segment in touched}
        comparison.repeated += touched
        is_better = _is_better(sentence, alignment, stored, source)
        extends = is_better and _extends(sentence, alignment, stored)
        for number, share in alignment.shares.items():
            before = comparison.revised.get(segments[number].id, segments[number])
            after = _revised(before, share, sentence.turn, source, extends)
            if after != before:
                comparison.revised[after.id] = after
        if is_better:
            sentence.new = []
            for number, edit in edits_for(
                sentence.turn.text, sentence.words, sentence.end, alignment, stored
            ):
                edits[number].append(edit)
        else:
            sentence.new = _new_stretches(sentence, alignment, stored)

    for number, changes in edits.items():
        segment = comparison.revised.get(segments[number].id, segments[number])
        comparison.revised[segment.id] = segment.model_copy(
            update={"text": edited(segment.text, changes)}
        )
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
    sentence: _Sentence,
    alignment: Alignment,
    stored: StoredWords,
    confirmed: set[str],
    source: str,
) -> bool:
    """People say similar things, so likeness alone is not enough. In doubt, both stay."""
    if not alignment.places:
        return False
    segment = stored.segments[max(alignment.shares, key=alignment.shares.__getitem__)]
    share = len(alignment.places) / len(sentence.words)
    is_telling = len(sentence.words) >= _FEWEST_TELLING
    if is_telling and alignment.longest_run == len(sentence.words):
        return True
    turn, said_at = sentence.turn, _time_at(sentence.turn, sentence.start)
    is_simultaneous = segment.said_at - _SAME_MOMENT <= said_at <= segment.ended_at + _SAME_MOMENT
    is_placed = is_simultaneous or segment.conversation in confirmed
    if not is_telling:
        return share == 1 and is_placed
    if are_well_timed(source, segment.source) and overlap(turn, segment) >= _TOGETHER:
        # They were heard at the same instant, though each may have cut the speech elsewhere.
        is_alike = share >= _SAME_AT_ONCE
        return is_alike or alignment.longest_run > _FEWEST_TELLING
    # Annie and Omi need not agree on who the owner is.
    by_omi = Quality.WHISPER not in (quality(source), quality(segment.source))
    has_speakers = by_omi and turn.is_owner is not None and turn.speaker and segment.speaker
    is_another_voice = has_speakers and turn.is_owner != segment.is_owner
    # Live text that comes after its finished conversation is a retry, and has the same words.
    is_after_the_end = (quality(source), quality(segment.source)) == (
        Quality.LIVE,
        Quality.FINISHED,
    )
    if segment.id != turn.id and (is_another_voice or is_after_the_end or not is_placed):
        return False
    holds_a_segment = max(alignment.shares.values()) >= _WHOLE_SEGMENT
    return share >= _SAME_SENTENCE or (holds_a_segment and alignment.longest_run >= _FEWEST_TELLING)


def _revised(
    segment: KeptSegment, share: float, turn: Turn, source: str, extends: bool
) -> KeptSegment:
    # A voice that said a few of a segment's words need not have said the rest.
    if share >= _HALF or quality(source) != Quality.WHISPER:
        segment = credited(segment, turn, source)
    if extends and quality(segment.source) == Quality.WHISPER:
        segment = segment.model_copy(update={"extended": True})
    return segment


def _is_better(sentence: _Sentence, alignment: Alignment, stored: StoredWords, source: str) -> bool:
    """Between two of Annie's own hearings, the one that has more of the sentence is better."""
    theirs = max(quality(stored.segments[number].source) for number in alignment.shares)
    if quality(source) != Quality.WHISPER or theirs != Quality.WHISPER:
        return quality(source) >= theirs
    (number, share), *others = alignment.shares.items()
    is_that_one = not others and overlap(sentence.turn, stored.segments[number]) >= _TOGETHER
    return is_that_one and share >= _SAME_SENTENCE and _extends(sentence, alignment, stored)


def _extends(sentence: _Sentence, alignment: Alignment, stored: StoredWords) -> bool:
    return any(
        surplus > 0 and (run[0] == 0 or run[-1] == len(sentence.words) - 1)
        for run, surplus in stored.unfound_runs(len(sentence.words), alignment)
    )


def _new_stretches(
    sentence: _Sentence, alignment: Alignment, stored: StoredWords
) -> list[tuple[int, int]]:
    """Words that stand where others are stored were misheard, and are not new."""
    spoken = sentence.words
    return [
        (spoken[run[0]].start, sentence.end if run[-1] == len(spoken) - 1 else spoken[run[-1]].end)
        for run, surplus in stored.unfound_runs(len(spoken), alignment)
        if surplus >= _FEWEST_TELLING
    ]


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
