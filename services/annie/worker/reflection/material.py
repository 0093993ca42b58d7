"""Choosing what the letter may tell of. Code and a model are given the same."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from annie.core.errors import Refused
from annie.core.prose.tact import is_sayable
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.promises import Promise, PromiseQuery
from annie.core.wire.segments import Segment, SegmentQuery
from annie.worker.reflection.moments import Moment, moments_in
from annie.worker.reflection.talks import Companion, Talk, talks_in
from annie.worker.reflection.topics import Topic, topic_of
from annie.worker.routines.occasion import Occasion

_MOST_COMPANIONS = 3
_VOICE_KNOWN_FOR_DAYS = 3
_WORTH_A_DAYS_WAIT = 4


@dataclass(frozen=True)
class Material:
    companions: Sequence[Companion] = ()
    """Those with whom most was said, in the order that they were met."""
    moments: Sequence[Moment] = ()
    """In the order that they deserve a place."""
    kept: Sequence[Promise] = ()
    """By the owner, or to them."""
    topic: Topic | None = None
    talked_at: Sequence[datetime] = ()
    """When each of the owner's conversations began, the longest first."""
    was_hard: bool = False


def is_weekend(now: datetime) -> bool:
    return now.weekday() >= 5


async def gather(occasion: Occasion, heard: Sequence[Segment]) -> Material:
    owner, now = occasion.settings.owner, occasion.now
    talks = talks_in(heard, owner)
    if not any(talk.has_owner for talk in talks) and await _knows_owners_voice(occasion):
        talks = []  # She was left beside the radio.
    kept = [one for one in await _kept_today(occasion) if await _may_tell(occasion, one)]
    last_night = talks_in(await _since_last_letter(occasion), owner)
    return await asyncio.to_thread(chosen, talks, kept, owner, now, last_night)


def chosen(
    talks: Sequence[Talk],
    kept: Sequence[Promise],
    owner: str,
    now: datetime,
    last_night: Sequence[Talk] = (),
) -> Material:
    """Where no voice is known for the owner's, as in a meeting, any conversation may be theirs."""
    own = [talk for talk in talks if talk.has_owner] or [t for t in talks if not t.has_broadcast]
    weekend = is_weekend(now)
    own = [talk for talk in own if _is_fit(talk, weekend)]
    late = [talk for talk in last_night if talk.has_owner and _is_fit(talk, weekend)]
    exchanges = [talk for talk in own if talk.is_exchange or not talk.has_owner]
    return Material(
        companions=_closest([one for t in own if not t.is_hard for one in t.companions()]),
        moments=[
            *(
                m
                for m in moments_in(late, owner, is_weekend=weekend)[:1]
                if m.weight >= _WORTH_A_DAYS_WAIT
            ),
            *moments_in(own, owner, is_weekend=weekend),
        ],
        topic=topic_of(exchanges, is_weekend=weekend),
        kept=kept,
        talked_at=[
            talk.turns[0].said_at
            for talk in sorted(exchanges, key=lambda talk: -talk.words)
            if len(talk.turns) > 1
        ],
        was_hard=any(talk.is_hard and talk.has_owner for talk in own),
    )


def _is_fit(talk: Talk, weekend: bool) -> bool:
    return not (talk.is_consultation or (weekend and talk.is_work))


def _closest(met: Sequence[Companion]) -> list[Companion]:
    words: Counter[str] = Counter()
    for one in met:
        words[one.voice] += one.words
    # A name of the owner's own for them comes before the length of the conversation.
    best = {one.voice: one for one in sorted(met, key=lambda o: (o.name not in o.voice, o.words))}
    closest = [best[voice] for voice, _ in words.most_common(_MOST_COMPANIONS)]
    return sorted(closest, key=lambda one: one.met_at)


async def _knows_owners_voice(occasion: Occasion) -> bool:
    earlier = await occasion.heard(occasion.midnight(-_VOICE_KNOWN_FOR_DAYS), occasion.midnight())
    overheard = [segment for segment in earlier if segment.origin == "overheard"]
    return any(talk.has_owner for talk in talks_in(overheard, occasion.settings.owner))


async def _since_last_letter(occasion: Occasion) -> list[Segment]:
    """Yesterday's letter was written before its evening, and big news comes at any hour."""
    yesterday, today = occasion.midnight(-1), occasion.midnight()
    letters = [one.at for one in await occasion.sent("reflection", days=2) if one.at < today]
    if not letters or letters[0] < yesterday:
        return []
    return await occasion.heard(max(letters[0], yesterday.replace(hour=17)), today)


async def _kept_today(occasion: Occasion) -> list[Promise]:
    kept = await occasion.promises(PromiseQuery(state="kept"))
    return [one for one in kept if occasion.midnight() <= one.changed_at <= occasion.now]


async def _may_tell(occasion: Occasion, promise: Promise) -> bool:
    weekend = is_weekend(occasion.now)
    if not (promise.what and is_sayable(promise.what, is_weekend=weekend)):
        return False
    return not (weekend and await is_work(promise, occasion))


async def is_work(promise: Promise, occasion: Occasion) -> bool:
    """Only its conversation shows "send Mira the notes" to be work. In doubt, it is."""
    try:
        made = await occasion.context.segment(promise.segment)
    except Refused:
        return True  # Forgotten just now.
    query = SegmentQuery(conversation=made.conversation, limit=MAX_PAGE)
    return Talk((await occasion.context.segments(query)).segments).is_work
