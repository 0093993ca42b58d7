"""What has been said lately: for each conversation its gist, its plans and its company."""

import asyncio
from collections.abc import Iterator
from datetime import timedelta

from annie.core.ids import derived_id
from annie.core.wire.segments import Segment
from annie.core.wire.temper import Opening, Stir
from annie.worker.cycle.echoes import is_memorable, telling
from annie.worker.cycle.picture import Percept
from annie.worker.cycle.plans import plan_in
from annie.worker.cycle.stirring import HARD, stir_of, stir_of_talk
from annie.worker.cycle.tact import called, quoted
from annie.worker.reflection.talks import Talk, talks_in
from annie.worker.routines.occasion import Occasion

_LOOKED_BACK = timedelta(hours=12)
_MOST_TURNS = 400
_DULL = False, False, 2
_STAYS_OPEN = timedelta(days=2)


async def speech(occasion: Occasion) -> list[Percept]:
    now = occasion.now
    heard = await occasion.heard(now - _LOOKED_BACK, now + timedelta(seconds=1))

    def read() -> list[Percept]:
        talks = reversed(talks_in(heard, occasion.settings.owner))
        return [one for talk in talks for one in _percepts(talk, occasion)]

    return await asyncio.to_thread(read)


def _percepts(talk: Talk, occasion: Occasion) -> Iterator[Percept]:
    name, first = called(occasion), talk.turns[0]
    hers = [turn for place, turn in enumerate(talk.turns) if turn.is_owner and talk.is_open(place)]
    if talk.has_owner and talk.is_hard:
        yield Percept(
            "speech",
            (note := f"Something that {name} talked about sounded hard."),
            key=derived_id("hard", first.id),
            thought=f"{note} I won't bring it up, but I hope it eases.",
            weight=1,
            stir=HARD,
            segments=[turn.id for turn in talk.turns[:_MOST_TURNS]],
        )
        return
    if not hers or talk.is_guarded:
        note = f"{name} spoke of something private." if talk.has_owner else "There was talk nearby."
        yield Percept(
            "speech",
            note,
            key=derived_id("talk", first.id),
            thought=f"{note} I'll draw nothing from it.",
            segments=[first.id],
        )
    else:
        # Most of what is written to her is business, and nothing to muse on.
        if remarks := [one for one in hers if one.origin != "owner" or _interest(one) > _DULL]:
            yield _remark(max(remarks, key=_interest), name)
        yield from filter(None, (_plan(turn, name, occasion) for turn in hers))
    if (stir := stir_of_talk(talk)) != Stir():
        yield Percept(
            "speech",
            f"{name} was talking with somebody.",
            key=derived_id("company", first.id),
            stir=stir,
            segments=[turn.id for turn in talk.turns[:_MOST_TURNS]],
        )


def _interest(turn: Segment) -> tuple[bool, bool, int]:
    """It levels off, so that a conversation which goes on is seldom new again."""
    return stir_of(turn.text) != Stir(), is_memorable(turn.text), min(len(telling(turn.text)), 4)


def _remark(turn: Segment, name: str) -> Percept:
    stir, note = stir_of(turn.text), f"{name} said: {quoted(turn.text)}"
    reaction = "I hope it eases." if stir.concern > 0 else "I wonder what comes of it."
    reaction = "I'm glad of that." if stir.warmth > 0 else reaction
    return Percept(
        "speech",
        note,
        key=derived_id("remark", turn.id),
        thought=f"{note} {reaction}",
        weight=0.25 if stir == Stir() else 0.8,
        stir=stir,
        segments=[turn.id],
        reminds_of=turn.text if is_memorable(turn.text) else "",
    )


def _plan(turn: Segment, name: str, occasion: Occasion) -> Percept | None:
    if (plan := plan_in(turn.text, turn.said_at.astimezone(occasion.settings.zone))) is None:
        return None
    note = f"{name} has something coming up: {quoted(turn.text)}"
    return Percept(
        "speech",
        note,
        key=derived_id("plan", turn.id),
        thought=f"{note} I hope it goes well.",
        weight=0.7,
        stir=Stir(warmth=0.05, energy=0.05),
        segments=[turn.id],
        opening=Opening(
            key=derived_id("plan", plan.event, plan.over_at.date()),
            reason="open_loop",
            form="plan",
            subject=turn.id,
            segments=[turn.id],
            opens_at=plan.over_at,
            closes_at=plan.over_at + _STAYS_OPEN,
        ),
    )
