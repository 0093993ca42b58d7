"""What she says of a mood: how it sounded, never how it was, and only in the owner's own words."""

from datetime import datetime

from annie.core.dates.saying import when
from annie.core.settings import Settings
from annie.core.voices import short_name
from annie.core.wire.chat import Citation
from annie.core.wire.entities import Source
from annie.core.wire.mood import Moment, MoodSpan, Quote
from annie.kernel.answers.facts import cited
from annie.kernel.intents.registry import Reply

NOT_HEARD = "I heard nothing from you then, so I can't tell."
TOO_LITTLE = "I have too little to tell: nothing that I heard from you showed how you felt."

_LIKELY, _VERY_LIKELY = 0.55, 0.75
_PLAINLY = 0.8
_MOST_NAMED = 2


def citation(quote: Quote, now: datetime, settings: Settings) -> Citation:
    said = Source(**dict(quote), speaker=settings.owner, is_owner=True)
    return cited(said, now, settings, "owner")


def part_of(span: MoodSpan, is_best: bool, now: datetime, settings: Settings) -> Reply:
    if not (moment := span.peak if is_best else span.trough):
        unclear = (
            f"I have too little to tell: nothing that I heard from you stood out as a "
            f"{'high' if is_best else 'low'} point."
        )
        return Reply(unclear if span.turns else NOT_HEARD, confidence="unknown")
    part = f"the {'best' if is_best else 'hardest'} part was {_placed(moment, now, settings)}"
    hedge = "From what I heard," if abs(moment.valence) >= _PLAINLY else "Little stood out; perhaps"
    text = f"{hedge} {part}. You said: “{moment.quote}”"
    return Reply(text, [citation(moment, now, settings)], confidence="unsure")


def how_it_was(span: MoodSpan, now: datetime, settings: Settings) -> Reply:
    moments = sorted(filter(None, (span.peak, span.trough)), key=lambda one: one.said_at)
    if not (span.overall and moments):
        return Reply(TOO_LITTLE if span.turns else NOT_HEARD, confidence="unknown")
    chance, mood = max((span.overall.high, "in good spirits"), (span.overall.low, "low"))
    if chance >= _VERY_LIKELY:
        verdict = f"On the whole you sounded {mood}."
    elif chance >= _LIKELY:
        verdict = f"You sounded {mood}, as far as I can tell."
    else:
        verdict = "It sounded mixed." if len(moments) > 1 else "I can't tell for the whole of it."
    told = ", and ".join(
        f"the {'high' if one.valence > 0 else 'low'} point was {_placed(one, now, settings)} "
        f"(“{one.quote}”)"
        for one in moments
    )
    citations = [citation(one, now, settings) for one in moments]
    return Reply(f"{verdict} T{told[1:]}.", citations, confidence="unsure")


def _placed(moment: Moment, now: datetime, settings: Settings) -> str:
    names = [short_name(name) for name in moment.company]
    named = " and ".join(names) if len(names) <= _MOST_NAMED else f"{names[0]} and others"
    return when(moment.said_at, now, settings.zone) + f", with {named}" * bool(names)
