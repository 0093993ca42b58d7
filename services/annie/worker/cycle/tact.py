"""What may be brought up out of the blue, on a screen that others may see."""

from dataclasses import dataclass

from annie.core.errors import Refused
from annie.core.prose.tact import is_sayable
from annie.core.settings import UNNAMED_OWNER
from annie.core.voices import short_name
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.promises import Promise
from annie.core.wire.segments import Segment, SegmentQuery
from annie.core.words import ends_sentence, shortened
from annie.worker.reflection.material import is_weekend
from annie.worker.reflection.talks import Companion, may_be_named, talks_in
from annie.worker.routines.occasion import Occasion
from annie.worker.wonder.tone import is_pleasant

LONGEST_QUOTE = 200


@dataclass(frozen=True)
class Quotable:
    segment: Segment
    company: Companion | None
    """Whom it was said to."""


def called(occasion: Occasion) -> str:
    owner = occasion.settings.owner
    return "My owner" if owner == UNNAMED_OWNER else short_name(owner)


def quoted(text: str) -> str:
    """So that another sentence can follow it."""
    text = shortened(text, LONGEST_QUOTE)
    return f"“{text}”" if ends_sentence(text) else f"“{text}”."


def is_light(text: str) -> bool:
    """No health, money, secret, quarrel, law or grief. What cannot be judged does not pass."""
    return is_sayable(text, is_weekend=False) and is_pleasant(text)


def is_light_promise(promise: Promise) -> bool:
    return is_light(promise.quote) and is_light(f"It is to {promise.what}")


async def quotable(occasion: Occasion, segment_id: str) -> Quotable | None:
    """As it reads now, if neither it nor the conversation around it is delicate."""
    try:
        segment = await occasion.context.segment(segment_id)
    except Refused:
        return None  # Forgotten.
    query = SegmentQuery(conversation=segment.conversation, limit=MAX_PAGE)
    turns = (await occasion.context.segments(query)).segments
    places = [place for place, turn in enumerate(turns) if turn.id == segment_id]
    if not places or segment.origin == "outside" or len(segment.text) > LONGEST_QUOTE:
        return None
    [talk] = talks_in(turns, occasion.settings.owner)
    is_delicate = talk.is_hard or talk.is_guarded or talk.is_consultation
    is_off_duty = is_weekend(occasion.now) and talk.is_work
    if is_delicate or is_off_duty or not (talk.is_open(places[0]) and is_light(segment.text)):
        return None
    others = [] if talk.is_errand else [one for one in talk.companions() if may_be_named(one.voice)]
    return Quotable(talk.turns[places[0]], max(others, key=lambda one: one.words, default=None))
