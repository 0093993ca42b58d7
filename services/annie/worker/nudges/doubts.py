"""Reasons to hold back a nudge that is ripe. A missed one costs less than a wrong one."""

from datetime import timedelta

from annie.core.wire.promises import Promise
from annie.core.wire.search import SearchQuery
from annie.core.words import FUNCTION_WORDS, folded_words
from annie.worker.reflection.material import is_weekend, is_work
from annie.worker.routines.occasion import Occasion

_SAME_BREATH = timedelta(minutes=10)
_SHARED_WORDS = 3


async def is_unwelcome(promise: Promise, occasion: Occasion) -> bool:
    is_for_today = promise.due is not None and promise.due.date() == occasion.now.date()
    if not is_for_today and is_weekend(occasion.now) and await is_work(promise, occasion):
        return True
    return await _may_be_done(promise, occasion)


async def _may_be_done(promise: Promise, occasion: Occasion) -> bool:
    """Its words have come up since, in a way that was too unclear to close it."""
    since = promise.changed_at + _SAME_BREATH
    telling = _telling(f"{promise.what} {promise.with_ or ''}")
    if since >= occasion.now or len(telling) < 2:
        return False
    query = SearchQuery(q=promise.what, since=since, until=occasion.now, now=occasion.now)
    needed = min(_SHARED_WORDS, len(telling))
    return any(
        len(telling & _telling(found.text)) >= needed and not found.text.rstrip().endswith("?")
        for found in (await occasion.context.search(query)).results
    )


def _telling(text: str) -> set[str]:
    return {word.removesuffix("'s") for word in folded_words(text)} - FUNCTION_WORDS
