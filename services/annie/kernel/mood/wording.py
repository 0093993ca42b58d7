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

_NOT_HEARD = "I heard nothing from you then, so I can't tell."
_TOO_LITTLE = "I have too little to tell: nothing that I heard from you showed how you felt."
_NO_POINT = "Nothing that I heard from you stood out as a {} point."

_LIKELY, _VERY_LIKELY = 0.55, 0.75
_PLAINLY = 0.8
_MOST_NAMED = 2


def citation(quote: Quote, now: datetime, settings: Settings) -> Citation:
    said = Source(**dict(quote), speaker=settings.owner, is_owner=True)
    return cited(said, now, settings, "owner")


def part_of(span: MoodSpan, is_best: bool, now: datetime, settings: Settings) -> Reply:
    if not (moment := span.peak if is_best else span.trough):
        unclear = _NO_POINT.format("high" if is_best else "low")
        if is_best and (faint := span.brightest):
            at = _placed(faint, now, settings)
            text = f"{unclear} You may have been a little brighter {at}: “{faint.quote}”"
            return Reply(text, [citation(faint, now, settings)], confidence="unsure")
        return _short_of_a_mood(
            unclear, span, span.longest_talk if is_best else None, now, settings
        )
    part = f"the {'best' if is_best else 'hardest'} part was {_placed(moment, now, settings)}"
    hedge = "From what I heard," if abs(moment.valence) >= _PLAINLY else "Little stood out; perhaps"
    text = f"{hedge} {part}. You said: “{moment.quote}”"
    return Reply(text, [citation(moment, now, settings)], confidence="unsure")


def how_it_was(span: MoodSpan, now: datetime, settings: Settings) -> Reply:
    moments = sorted(filter(None, (span.peak, span.trough)), key=lambda one: one.said_at)
    if not (span.overall and moments):
        return _short_of_a_mood(_TOO_LITTLE, span, span.longest_talk, now, settings)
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


def _short_of_a_mood(
    unclear: str, span: MoodSpan, talk: Moment | None, now: datetime, settings: Settings
) -> Reply:
    if not talk:
        return Reply(unclear if span.turns else _NOT_HEARD, confidence="unknown")
    text = f"{unclear} You had most to say {_placed(talk, now, settings)}."
    return Reply(text, [citation(talk, now, settings)], confidence="unsure")


def _placed(moment: Moment, now: datetime, settings: Settings) -> str:
    names = [short_name(name) for name in moment.company]
    named = " and ".join(names) if len(names) <= _MOST_NAMED else f"{names[0]} and others"
    return when(moment.said_at, now, settings.zone) + f", with {named}" * bool(names)
