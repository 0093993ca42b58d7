"""Keeping, of what a model makes of a page, only what the page bears out."""

import re

from annie.core.prose.thoughts import faults_of_thought, is_a_guess, stems
from annie.core.wire.journal import OPENING
from annie.core.words import ends_sentence, folded_text, sentences

DOUBTING = "I may have misread this, but:"

_LONGEST = 380
_OF_STYLE = {"inflated_word", "signposting", "moral", "false_contrast"}
_LEAD = re.compile(rf"(?i)^\W*(?:{re.escape(OPENING)}|(?:footnote|insights?|note):)\s*")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+|\*\*", re.MULTILINE)
_NAMELESS = "the speaker, the owner"
_MARKUP = re.compile(r"[<\[`]|://")
_REPORTING = (
    "said says saying told telling asked mentioned meant means explained expressed informed shared "
    "offered agreed promised decided talking speaker conversation matters important"
)
_PASSAGE = 3
_LEAST_BORNE_OUT = 2 / 3
_RETELLS = 4


def sound_part(reply: str, part: str, owner: str, *, is_whole: bool) -> tuple[str, list[str]]:
    """The reply up to its first false sentence, on which later ones may lean; and its faults."""
    kept: list[str] = []
    faults: list[str] = []
    said = sentences(_BULLET.sub("", _LEAD.sub("", reply.strip())))
    for sentence in (" ".join(one.split()) for one in said):
        found = _faults_of(sentence, [part, owner, OPENING, _NAMELESS])
        if not ends_sentence(sentence) and (kept or len(said) > 1):
            found.append("unfinished")
        if len(" ".join([*kept, sentence])) > (_LONGEST if is_whole or not kept else 0):
            found.append("too_long")
        if kept and _is_a_leap(sentence, part):
            found.append("leap")
        faults += found
        if set(found) - _OF_STYLE or (found and kept):
            break
        kept.append(sentence if ends_sentence(sentence) else f"{sentence}.")
    return " ".join(kept), faults


def is_doubtful(insight: str, part: str) -> bool:
    """It opens by retelling the page as fact, but no one passage says so."""
    first = sentences(insight)[0]
    return len(stems(first) & _said(part)) >= _RETELLS and _is_a_leap(first, part)


def _is_a_leap(sentence: str, part: str) -> bool:
    """What goes well beyond any few turns together may be said only as her own guess."""
    lines = part.splitlines()
    names = stems(" ".join(line.partition(": ")[0] for line in lines))
    telling = stems(sentence) - names - stems(_REPORTING)
    said = [_said(line) & telling for line in lines]
    borne_out = max(len(set().union(*said[at : at + _PASSAGE])) for at in range(len(said)))
    return borne_out < _LEAST_BORNE_OUT * len(telling) and not is_a_guess(sentence)


def _said(script: str) -> set[str]:
    return stems(" ".join(line.partition(": ")[2] for line in script.splitlines()))


def _faults_of(sentence: str, sources: list[str]) -> list[str]:
    words = folded_text(sentence)
    found = {
        "not_prose": not (words and sentence.isprintable()) or bool(_MARKUP.search(sentence)),
        "second_opening": folded_text(OPENING) in words,
    }
    return [*faults_of_thought(sentence, sources), *(fault for fault in found if found[fault])]
