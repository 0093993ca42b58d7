"""The grocery list in words, for the owner and for the family."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from annie.core.clients import ContextClient
from annie.core.household.errands import errands_in
from annie.core.household.items import named_items
from annie.core.ids import segment_of
from annie.core.settings import Settings
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.lists import GROCERIES, MOST_CHANGED, ListChange, ListItem, ListQuery
from annie.core.words import sentences
from annie.kernel.answers.evidence import citation_of
from annie.kernel.intents.reading import without_address
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.queue.job import Job

_LIST = (
    r"(?:(?:(?:the|our|my) )?(?:shopping|grocery|groceries) list|(?:the|our) (?:list|groceries))"
)
_ADD = rf"(?:add|put|stick|write) (?P<items>.+) (?:to|on|onto|in) {_LIST}"
_REMOVE = (
    rf"(?:take|cross|tick|scratch|strike|remove|delete|drop)(?: off)? (?P<items>.+?) "
    rf"(?:off(?: of)?|from) {_LIST}"
)
_SHOW = (
    rf"(?:what(?:'?s| is| else is| do we have| have we got)(?: left| still)? (?:on|in)"
    rf"|(?:show|read|give|send|tell)(?: me| out)?|is there anything on) {_LIST}"
    r"(?: today| now| so far)?",
    r"what(?: else)? do (?:we|i) need (?:to buy|(?:to get )?from the (?:shops?|store|\w*market))",
    r"(?:shopping|grocery) list|what groceries do we need|what are we out of",
)
_ERRAND = (
    r"(?:(?:we|i)(?:'?\w\w?)? (?:\S+ ){0,3})?"
    r"(?:need|out of|low on|got|bought|buy|pick(?:ed)? up) .+"
)
_POINTS = re.compile(r"it|that|this|them|these|those", re.IGNORECASE)
_EVERYTHING = re.compile(r"everything|(?:it )?all", re.IGNORECASE)


def list_intents(settings: Settings, context: ContextClient) -> list[Intent]:
    groceries = _Groceries(settings, context)
    intent = partial(Intent, origins=("owner", "family"))
    return [
        intent("list_show", _SHOW, groceries.show),
        intent("list_clear", [rf"(?:clear|empty|wipe|reset)(?: out)? {_LIST}"], groceries.clear),
        intent("list_add", [rf"{_ADD}(?: too| as well| for me)?"], groceries.add),
        intent("list_remove", [_REMOVE], groceries.remove),
        intent("list_errand", [_ERRAND], groceries.errand),
    ]


class _Groceries:
    def __init__(self, settings: Settings, context: ContextClient) -> None:
        self._settings = settings
        self._context = context

    async def show(self, _said: dict[str, str], job: Job) -> Reply:
        scope = None if job.origin == "owner" else "family"
        query = ListQuery(scope=scope, now=job.asked_at, limit=MAX_PAGE)
        items = (await self._context.shared_list(GROCERIES, query)).items
        text = f"On the grocery list: {_names(items)}." if items else "The grocery list is empty."
        return self._reply(text, items, job)

    async def clear(self, _said: dict[str, str], job: Job) -> Reply:
        return await self._change(job, clear=True) or Reply("The grocery list is empty already.")

    async def add(self, _said: dict[str, str], job: Job) -> Reply | None:
        items = _typed(_ADD, job)
        if any(map(_POINTS.fullmatch, items)):
            return Reply("Name the items, as in “add limes to the grocery list”.")
        return await self._change(job, add=items) if items else None

    async def remove(self, said: dict[str, str], job: Job) -> Reply | None:
        if _EVERYTHING.fullmatch(said["items"]):
            return await self.clear(said, job)
        if not (items := _typed(_REMOVE, job)):
            return None
        return await self._change(job, remove=items) or Reply(_not_there(items))

    async def errand(self, _said: dict[str, str], job: Job) -> Reply | None:
        """A message that says more than this is remembered whole, and the worker reads it."""
        message = without_address(job.message)
        match list(errands_in(message)), sentences(message):
            case [errand], [_] if errand.is_all:
                return await self._change(job, **{"remove" if errand.done else "add": errand.items})
        return None

    async def _change(self, job: Job, **asked: Any) -> Reply | None:
        """The reply is made from what was stored. None if nothing was."""
        change = ListChange(
            **asked,
            origin="owner" if job.origin == "owner" else "family",
            speaker=job.speaker,
            words=job.message,
            id=segment_of(job.task_id),
        )
        changed = await self._context.change_list(GROCERIES, change)
        if not (changed.added or changed.removed):
            return None
        unshared = [item for item in changed.added if not item.shared]
        parts = [
            changed.added and f"Put on the grocery list: {_names(changed.added)}.",
            unshared and f"Only you can see {_names(unshared)}.",
            changed.removed and f"Taken off the grocery list: {_names(changed.removed)}.",
            changed.missing and _not_there(changed.missing),
        ]
        text = " ".join(part for part in parts if isinstance(part, str))
        return self._reply(text, [*changed.added, *changed.removed], job)

    def _reply(self, text: str, items: Sequence[ListItem], job: Job) -> Reply:
        sources = {item.source.id: item.source for item in items if item.source}
        return Reply(text, [citation_of(one, "", job, self._settings) for one in sources.values()])


def _typed(pattern: str, job: Job) -> list[str]:
    """The items as they were typed: folding drops the commas between them."""
    found = re.search(pattern, " ".join(job.message.split()), re.IGNORECASE)
    return named_items(found["items"])[:MOST_CHANGED] if found else []


def _names(items: Sequence[ListItem]) -> str:
    return ", ".join(item.item for item in items)


def _not_there(items: Sequence[str]) -> str:
    return f"Not on the grocery list: {', '.join(items)}."
