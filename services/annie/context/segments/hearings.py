"""How far each route is believed: about the words, the time and the speaker."""

from datetime import timedelta
from enum import IntEnum
from typing import get_args

from rapidfuzz import fuzz

from annie.context.log.records import KeptSegment
from annie.core.voices import name_of
from annie.core.wire.heard import SoundRoute, Turn
from annie.core.words import folded_words

_SAME_INSTANT = timedelta(seconds=3)
_MOST_EXTENDED = timedelta(seconds=15)
_FEW_WORDS = 5
_SOUNDS_ALIKE = 70


class Quality(IntEnum):
    WHISPER = 0
    LIVE = 1
    FINISHED = 2


def quality(source: str) -> Quality:
    if source.startswith(get_args(SoundRoute)):
        return Quality.WHISPER
    return Quality.LIVE if source == "omi-transcript" else Quality.FINISHED


def are_well_timed(*sources: str) -> bool:
    """What comes straight from the device is dated to a second; Omi's cloud can lag by minutes."""
    return all(quality(source) == Quality.WHISPER and source != "omi-audio" for source in sources)


def overlap(turn: Turn, segment: KeptSegment) -> float:
    """In seconds."""
    return (
        min(turn.ended_at, segment.ended_at) - max(turn.said_at, segment.said_at)
    ).total_seconds()


def may_repeat(turn: Turn, source: str, segment: KeptSegment) -> bool:
    """Whether a live turn can be another hearing of `segment`, whatever their words."""
    if segment.source == source and not segment.extended:
        return False
    if segment.source != source and not are_well_timed(source, segment.source):
        return True
    # An extended segment lasts longer than its own route knew.
    until = segment.ended_at + (_MOST_EXTENDED if segment.extended else _SAME_INSTANT)
    return segment.said_at - _SAME_INSTANT <= turn.ended_at and turn.said_at <= until


def is_misheard(turn: Turn, source: str, segment: KeptSegment) -> bool:
    """A few words that only sound like what another device heard at that very moment."""
    spoken, stored = folded_words(turn.text), folded_words(segment.text)
    return (
        are_well_timed(source, segment.source)
        and len(spoken) <= _FEW_WORDS
        and overlap(turn, segment) > (turn.ended_at - turn.said_at).total_seconds() / 2
        and len(spoken) <= len(stored) + 1
        and fuzz.partial_ratio(" ".join(spoken), " ".join(stored)) >= _SOUNDS_ALIKE
    )


def is_known_by_voice(turn: Turn, source: str) -> bool:
    return quality(source) == Quality.WHISPER and bool(turn.is_owner or name_of(turn.speaker))


def credited(segment: KeptSegment, turn: Turn, source: str) -> KeptSegment:
    """A name replaces a number, anything replaces nothing, and Omi can disown the owner.

    A voice that Annie knows beats all of that: with custom transcription, Omi knows no owner.
    """
    if segment.known_by_voice:
        return segment
    by_voice = is_known_by_voice(turn, source)
    named = name_of(turn.speaker) is not None
    disowned = segment.is_owner and turn.is_owner is False
    is_final = quality(source) == Quality.FINISHED and (named or disowned)
    is_numbered = quality(segment.source) == Quality.WHISPER and not name_of(segment.speaker)
    says_more = (named and is_numbered) or (segment.speaker is None and turn.speaker is not None)
    if by_voice or is_final or says_more:
        credit = {"speaker": turn.speaker, "is_owner": bool(turn.is_owner)}
        return segment.model_copy(update=credit | {"known_by_voice": by_voice})
    return segment


def own_credit(segment: KeptSegment) -> dict[str, object]:
    """The fields that outlast Omi's replacing the whole segment."""
    fields = {"speaker", "is_owner", "known_by_voice"}
    return segment.model_dump(include=fields) if segment.known_by_voice else {}
