"""What each level lets her keep."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from annie.core.household.signs import signs_of
from annie.core.listening.address import Ear
from annie.core.listening.levels import WITHHOLDING, is_marked, levels_between
from annie.core.listening.safety import is_about_safety
from annie.core.wire.heard import Turn
from annie.core.wire.listening import Spell
from annie.core.words import folded_words, sentences

# How far Omi's clock may be from hers, and how much later another route may carry a request.
DRIFT = timedelta(seconds=30)
REQUEST_DRIFT = timedelta(minutes=2)
_INSTANT = timedelta(milliseconds=1)
# The family's wall lets these pass among adults, but they are a child's inner life.
_CONFIDES = re.compile(
    r"\b(?:lov|hat|lik|feel|felt|scar|afraid|frighten|sad|cr(?:y|ied)|wish|dream|friend|mean"
    r"|naughty|wet|sorry|favou?rite)(?:e|es|ed|s|ing)?\b"
)


def selected(turn: Turn) -> Turn | None:
    """Its sentences of logistics or safety, which are all that Selective keeps."""
    people = set(folded_words(turn.speaker or ""))
    kept = [
        sentence
        for sentence in sentences(turn.text)
        if is_about_safety(sentence) or _is_logistics(sentence, turn.text, people)
    ]
    prosody = None if turn.is_child else turn.prosody
    return turn.model_copy(update={"text": " ".join(kept), "prosody": prosody}) if kept else None


def was_paused(spells: Sequence[Spell], turn: Turn) -> bool:
    """For live speech, whose end is dated better than its start."""
    end = turn.ended_at - _INSTANT
    return "paused" in levels_between(spells, end, end)


def screened(spells: Sequence[Spell], turns: Sequence[Turn], by: timedelta) -> list[Turn]:
    """What may be kept of a finished conversation, whose clock is `by` behind hers."""
    kept, ear, shifts = [], Ear(), (timedelta(), by)
    for turn in turns:
        spans = {(turn.said_at + one - DRIFT, turn.ended_at + one + DRIFT) for one in shifts}
        levels = {level for span in spans for level in levels_between(spells, *span)}
        if "paused" in levels or any(is_marked(spells, "call", *span) for span in spans):
            continue
        rest = without_requests(spells, turn, ear, by)
        if rest and (left := selected(rest) if "selective" in levels else rest):
            kept.append(left)
    return kept


def without_requests(
    spells: Sequence[Spell], turn: Turn, ear: Ear, by: timedelta = timedelta()
) -> Turn | None:
    """A request that she has already taken is not stored when it comes again by another route."""
    around = turn.said_at + by - REQUEST_DRIFT, turn.ended_at + by + REQUEST_DRIFT
    if turn.is_owner is False or not is_marked(spells, "request", *around):
        return turn
    return ear.take(turn).rest


def day_bounds(day: date, zone: ZoneInfo) -> tuple[datetime, datetime]:
    start = datetime.combine(day, time(), zone)
    return start, start + timedelta(days=1) - _INSTANT


def withholds(spells: Sequence[Spell], since: datetime, until: datetime) -> bool:
    return not WITHHOLDING.isdisjoint(levels_between(spells, since, until))


def _is_logistics(sentence: str, whole: str, people: set[str]) -> bool:
    signs = signs_of(sentence, people)
    if not (signs.is_logistics and signs.is_clean) or _CONFIDES.search(sentence.casefold()):
        return False
    return sentence == whole or not signs_of(whole, people).sensitive
