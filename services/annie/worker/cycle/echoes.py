"""Associations: something new that calls to mind what the owner said before."""

import re
from dataclasses import replace
from datetime import timedelta

from annie.core.household.lexicon import Kind, terms
from annie.core.ids import derived_id
from annie.core.wire.search import SearchQuery
from annie.core.wire.segments import Segment
from annie.core.wire.temper import Opening
from annie.core.words import FUNCTION_WORDS
from annie.worker.cycle.picture import Percept
from annie.worker.cycle.tact import is_light, quoted
from annie.worker.reflection.cues import CUES
from annie.worker.routines.occasion import Occasion

_LONG_ENOUGH_AGO = timedelta(days=2)
_STAYS_OPEN = timedelta(hours=30)
_SHARED = 2
_STEM = 6
_SAYS_LITTLE = frozenset({Kind.PLAIN, Kind.TIME, Kind.NUMBER, Kind.NAME, Kind.KIN, Kind.DOUBT})
_LONGING = re.compile(
    r"(?i)\b(?:I|we)(?:['’]d| would|['’]ve| have)? (?:really |always |so |just )*"
    r"(?:love|like to|enjoy|adore|want(?:ed)? to|used to|started|been \w+ing|keep thinking)\b"
    r"|\bmy favou?rite\b|\bone day\b|\bI['’]m (?:learning|into)\b"
)
_UNFIT = re.compile(r"(?i)\?|['’]ll\b|\b(?:will|going to|need to|have to|must|sorry)\b")
_CUES = (_LONGING, *(CUES[one] for one in ("first", "news", "feeling", "deed", "pleasure")))


def is_memorable(text: str) -> bool:
    """It tells of a joy, a wish or a thing done, and not of the day's errands."""
    return any(cue.search(text) for cue in _CUES)


def telling(text: str) -> set[str]:
    """The stems of the words that say what it is about."""
    return {
        re.sub(r"(?:'s|e?s|ing|ed|e)$", "", term.text)[:_STEM]
        for term in terms(text)
        if term.kind not in _SAYS_LITTLE and term.text not in FUNCTION_WORDS and len(term.text) > 3
    }


def is_echo(new: str, old: str) -> bool:
    """The same subject, but not the same remark again. To recall a promise would be a nudge."""
    now, then = telling(new), telling(old)
    return len(now & then) >= _SHARED and now != then and not _UNFIT.search(old) and is_light(old)


async def with_echo(percept: Percept, occasion: Occasion) -> Percept:
    if not percept.reminds_of or (old := await _echo_of(percept, occasion)) is None:
        return percept
    now, segments = occasion.now, [*percept.segments, old.id]
    opening = percept.opening or Opening(
        key=derived_id("echo", percept.segments[0]),
        reason="association",
        form="echo",
        subject=percept.segments[0],
        opens_at=now,
        closes_at=now + _STAYS_OPEN,
    )
    earlier = f"It brings back something said before: {quoted(old.text)}"
    return replace(
        percept,
        note=f"{percept.note} {earlier}",
        thought=f"{percept.note} {earlier}",
        weight=max(percept.weight, 0.6),
        segments=segments,
        opening=opening.model_copy(update={"echo": old.id, "segments": segments}),
    )


async def _echo_of(percept: Percept, occasion: Occasion) -> Segment | None:
    text, now = percept.reminds_of, occasion.now
    if len(subject := telling(text)) < _SHARED:
        return None
    # The words alone, so that a "yesterday" in them is not taken for when to look.
    asked = " ".join(term.text for term in terms(text) if telling(term.text) & subject)
    query = SearchQuery(q=asked or text, until=now - _LONG_ENOUGH_AGO, now=now)
    found = (await occasion.context.search(query)).results
    own = (one for one in found if one.is_owner and one.origin != "outside")
    return next((one for one in own if is_echo(text, one.text)), None)
