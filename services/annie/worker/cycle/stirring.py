"""How words, and the company that the owner keeps, move her."""

import re

from annie.core.wire.temper import Stir
from annie.core.words import sentences
from annie.worker.reflection.cues import CUES, DELIGHT, UNDOES, UNREAL
from annie.worker.reflection.talks import Talk

HARD = Stir(warmth=0.1, energy=-0.1, concern=0.4, playfulness=-0.4)
_CONSULTATION = Stir(concern=0.2, playfulness=-0.2)
_WORK = Stir(energy=0.2, concern=0.03, playfulness=-0.15)
_ERRAND = Stir(energy=0.12)
_TELEVISION = Stir(energy=-0.15)
_COMPANY = Stir(warmth=0.22, energy=0.08, playfulness=0.12)

_LAUGHTER = re.compile(r"(?i)\b(?:(?:ha ?){2,}|(?:he){2,}|lol|hilarious|(?:so|too) funny)\b")
_WEARY = re.compile(
    r"(?i)\b(?:tired|exhausted|drained|worn out|long day|(?:barely|hardly) slept)\b"
)
_WONDER = re.compile(r"(?i)\b(?:wow|whoa|yay|a miracle|look at (?:that|you))\b")
_UNEASY = re.compile(r"(?i)\b(?:worried|nervous|anxious|stressed|swamped|dreading)\b")
_SPOKEN = (
    (CUES["news"], Stir(warmth=0.2, energy=0.3, concern=-0.3, playfulness=0.15)),
    (CUES["first"], Stir(warmth=0.2, energy=0.25, playfulness=0.15)),
    (_UNEASY, Stir(concern=0.2, playfulness=-0.15)),
    (_WEARY, Stir(energy=-0.25, concern=0.08)),
    (CUES["feeling"], Stir(warmth=0.25, concern=-0.2)),
    (DELIGHT, Stir(warmth=0.2, energy=0.15)),
    (_LAUGHTER, Stir(energy=0.1, playfulness=0.3)),
    (CUES["wish"], Stir(warmth=0.25, energy=0.2, playfulness=0.25)),
    (_WONDER, Stir(energy=0.15, playfulness=0.15)),
    (CUES["thanks"], Stir(warmth=0.1)),
    (CUES["pleasure"], Stir(warmth=0.08, playfulness=0.05)),
)
_THOUGHT = (
    (re.compile(r"(?i)\b(?:worr\w+|concern\w*|hard|passed)\b"), Stir(concern=0.04)),
    (re.compile(r"(?i)\b(?:glad|happy|pleased|hope)\b"), Stir(warmth=0.04)),
    (re.compile(r"(?i)\b(?:wonder|curious)\b"), Stir(energy=0.02, playfulness=0.03)),
)


def stir_of(speech: str) -> Stir:
    """What is denied, supposed or only told of moves nothing."""
    said = [one for one in sentences(speech) if not (UNDOES.search(one) or UNREAL.search(one))]
    return next((stir for cue, stir in _SPOKEN if any(map(cue.search, said))), Stir())


def stir_of_talk(talk: Talk) -> Stir:
    """By its sort, whatever was said. To be alone moves nothing."""
    if not talk.is_exchange:
        return Stir()
    sorts = (
        (talk.is_consultation, _CONSULTATION),
        (talk.is_errand, _ERRAND),
        (talk.is_work, _WORK),
        (talk.has_broadcast, _TELEVISION),
    )
    return next((stir for holds, stir in sorts if holds), _COMPANY)


def stir_of_thought(thought: str) -> Stir:
    """Slight, so that she cannot think herself into a state."""
    return next((stir for cue, stir in _THOUGHT if cue.search(thought)), Stir())
