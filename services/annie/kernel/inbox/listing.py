"""Asking what was saved: all of it, or of a kind, a time or a subject."""

import re
from functools import partial

from annie.core.dates.periods import named_period
from annie.core.dates.saying import day_gone
from annie.core.wire.chat import Citation
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.search import SearchQuery
from annie.core.words import telling_words
from annie.kernel.inbox.save import NOUNS, Save
from annie.kernel.inbox.store import SaveStore
from annie.kernel.inbox.wording import described
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job

_MOST_LISTED = 10
_LIKELY, _POSSIBLE = 0.5, 0.1
_KIND = rf"(?:(?P<kind>{'|'.join(sorted(NOUNS))})s?|things|items)"
_REST = r"(?: (?P<rest>.+))?"
_ASKED = [
    rf"(?:what|which)(?: {_KIND})? (?:have|did) i (?:just |recently )?saved?{_REST}",
    rf"(?:have|did) i saved? (?:anything|any {_KIND}){_REST}",
    rf"(?:(?:show|list)(?: me)?|what are) (?:all )?(?:my|the) (?:saves|saved {_KIND}){_REST}",
    rf"(?:show|list)(?: me)? (?:what|everything|the {_KIND}) i(?:'ve| have)? saved{_REST}",
    r"(?:what(?:'s| is) (?:in|on)|show(?: me)?) my (?:bookmarks|knowledge inbox)",
]
_BESIDE_THE_TIME = re.compile(
    r"(?:(?:lately|recently|so far|last|on|in|over|during|the)\b ?)*?"
    r"(?:(?:about|on) (?P<subject>.+?)(?: (?:lately|recently|on|in))?)?"
)


def listing_intent(parts: Parts, store: SaveStore) -> Intent:
    return Intent("save_list", _ASKED, partial(_listed, parts, store))


async def _listed(parts: Parts, store: SaveStore, said: dict[str, str], job: Job) -> Reply | None:
    zone, rest, kind = parts.settings.zone, said.get("rest", ""), said.get("kind")
    if when := named_period(rest, job.asked_at.astimezone(zone)):
        rest = f"{rest[: when.words[0]]} {rest[when.words[1] :]}"
    if not (asked := _BESIDE_THE_TIME.fullmatch(" ".join(rest.split()))):
        return None
    _, saves = await (store.between((when.since, when.until)) if when else store.between())
    saves = [one for one in saves if not kind or kind in one.nouns]
    if asked["subject"] and not (saves := await _about(asked["subject"], saves, parts)):
        return None  # "What did I save on the insurance?" may be about money.
    if not saves:
        what = f"any {kind}" if kind else "anything"
        return Reply(f"You didn't save {what} then." if when else f"You haven't saved {what} yet.")
    shown = saves[:_MOST_LISTED]
    lines = [
        f"- {described(one.piece)}, {day_gone(one.saved_at, job.asked_at, zone)}" for one in shown
    ]
    lines += [f"And {len(saves) - len(shown):,} more."] * (len(saves) > len(shown))
    return Reply("\n".join(["You saved:", *lines]), [*map(_citation, shown)])


async def _about(subject: str, saves: list[Save], parts: Parts) -> list[Save]:
    """Those that may be, if one of them plainly is."""
    by_head, telling = {one.head: one for one in saves}, _stems(subject)
    results = (await parts.context.search(SearchQuery(q=subject, limit=MAX_PAGE))).results
    found = [one for one in results if one.conversation in by_head]
    fitting = [one for one in found if one.confidence >= _LIKELY or telling <= _stems(one.text)]
    if not (fitting and telling):
        return []
    near = (one for one in found if one.confidence >= _POSSIBLE)
    heads = dict.fromkeys(one.conversation for one in (*fitting, *near))
    return [by_head[head] for head in heads]


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in telling_words(text)}


def _citation(save: Save) -> Citation:
    return Citation(
        id=save.head,
        speaker=None,
        said_at=save.saved_at,
        quote=save.piece.title,
        attribution=f"The saved {save.piece.kind}",
        origin="outside",
    )
