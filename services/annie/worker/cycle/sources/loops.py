"""Promises that are still open."""

import re
from datetime import datetime, timedelta

from annie.core.ids import derived_id
from annie.core.voices import short_name
from annie.core.wire.promises import Promise, PromiseQuery
from annie.core.wire.temper import Opening, Stir
from annie.worker.cycle.picture import Percept
from annie.worker.cycle.tact import called, is_light_promise
from annie.worker.routines.occasion import Occasion

_MOST = 40
_SINKS_IN = timedelta(hours=4)
_A_MOMENT = timedelta(minutes=1)
_YOU = re.compile(r"\byou(r)?\b")
_UNDATED = timedelta(days=3)
_STAYS_OPEN = timedelta(days=3)


async def open_loops(occasion: Occasion) -> list[Percept]:
    return [
        _percept(promise, occasion)
        for promise in (await occasion.promises(PromiseQuery()))[:_MOST]
        if promise.urgency and occasion.now < _expected(promise) + _STAYS_OPEN
    ]


def is_for_a_nudge(promise: Promise, occasion: Occasion) -> bool:
    """The heartbeat will name it at the right time, so she does not."""
    is_owners = promise.direction == "by_owner"
    return is_owners and bool(promise.due and occasion.settings.heartbeat_minutes)


def _percept(promise: Promise, occasion: Occasion) -> Percept:
    is_owners, owner = promise.direction == "by_owner", called(occasion)
    who = owner if is_owners else short_name(promise.with_ or "Someone")
    deed = _YOU.sub(lambda you: f"{owner}'s" if you[1] else owner, promise.what)
    is_light = is_light_promise(promise)
    opens_at = promise.said_at + _SINKS_IN if is_owners else _expected(promise)
    closes_at = _expected(promise) + _STAYS_OPEN
    if is_for_a_nudge(promise, occasion):  # It bumps her desire, and is then out of the way.
        opens_at, closes_at = occasion.now, occasion.now + _A_MOMENT
    note = f"{who} promised to {deed}" if is_light else "There is a promise on a private matter"
    note += ", and I have not heard that it is done."
    return Percept(
        "open_loops",
        note,
        key=derived_id(
            "promise", promise.id, promise.due and promise.due.timestamp(), promise.overdue
        ),
        thought=f"{note} {'Its time has passed.' if promise.overdue else 'There is time yet.'}",
        weight=(0.5 if promise.overdue else 0.3) if is_light else 0.1,
        stir=Stir(concern=0.08 if promise.overdue else 0.01),
        segments=promise.rests_on,
        opening=Opening(
            key=derived_id("promise", promise.id),
            reason="open_loop",
            form="promise",
            subject=promise.id,
            segments=promise.rests_on,
            opens_at=opens_at,
            closes_at=closes_at,
        ),
    )


def _expected(promise: Promise) -> datetime:
    return promise.due or promise.said_at + _UNDATED
