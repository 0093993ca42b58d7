"""Bringing memory level with the saves. Each step is safe to repeat, so outages are waited out."""

import asyncio
import re
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

from annie.core.background import Bell
from annie.core.batches import batches
from annie.core.creatures import Creature
from annie.core.errors import Unavailable
from annie.core.files import safe_stem
from annie.core.wire.entities import OWNER, Entity, EntityQuery
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.forgetting import Forget
from annie.core.wire.inbox import SAVED, conversation_of
from annie.core.wire.lists import GROCERIES, MOST_CHANGED, ListChange
from annie.core.wire.segments import NewSegment
from annie.kernel.inbox.readers.recipe import groceries_of
from annie.kernel.inbox.save import Save, listing_of
from annie.kernel.inbox.shelf import Gone, Shelf
from annie.kernel.inbox.store import Grave
from annie.kernel.parts import Parts

_BATCH = 400
_PATIENCE_SECONDS = 5
_MOST_KNOWN = 12
# The ingredients are a page's words, so they stay out of what is kept as the owner's.
_ASKED_FOR = "For a saved recipe."


class Keeper:
    def __init__(self, parts: Parts, shelf: Shelf) -> None:
        self._vault = parts.settings.home / "entities"
        self._context = parts.context
        self._jobs = parts.jobs
        self._audit = parts.audit
        self._shelf = shelf
        self._waiting: list[asyncio.Event] = []
        self.bell = Bell()

    async def catch_up(self) -> None:
        """Returns once memory has all, or has turned out to be down or slow."""
        self._waiting.append(passed := asyncio.Event())
        self.bell.ring()
        with suppress(TimeoutError):
            await asyncio.wait_for(passed.wait(), _PATIENCE_SECONDS)

    async def step(self) -> None:
        waiting, self._waiting = self._waiting, []
        try:
            graves = await self._shelf.store.graves()
            for grave in graves:
                await self.stop_work(grave.tasks)
                await self._shelf.clear_away(grave.id)
            for card in await self._shelf.store.owing(["file"]):
                with suppress(Gone):
                    await self._shelf.file(card.id)
            with suppress(Unavailable):
                for grave in graves:
                    await self._erase(grave)
                for card in await self._shelf.store.owing(["index", "groceries"]):
                    with suppress(Gone):
                        await self._level(card)
        finally:
            for passed in waiting:
                passed.set()

    async def stop_work(self, tasks: Collection[str]) -> None:
        for task in await self._jobs.unfinished():
            if task.kind == "saved" and task.task_id in tasks:
                await self._jobs.cancel(task.task_id)

    async def _erase(self, grave: Grave) -> None:
        head = conversation_of(grave.id)
        # Memory may never have had it, and only forgetting a segment purges the chats about it.
        marker = NewSegment(
            id=head,
            text="(forgotten)",
            said_at=grave.saved_at,
            conversation=head,
            source=f"{SAVED}link:",
            origin="outside",
        )
        await self._context.store([marker])
        await self._context.forget(Forget(conversation=head, confirm=True))
        listings = [listing_of(grave.id, number) for number in range(grave.listings + 1)]
        await self._context.forget(Forget(segments=listings[-MAX_PAGE:], confirm=True))
        await self._shelf.store.mark_erased(grave.id)
        self._audit.glance(Creature.SQUIRREL).finish(
            "save_erased", "erased", "The save {save} was forgotten.", save=grave.id
        )

    async def _level(self, card: Save) -> None:
        if "read" in card.owed and card.id in self._shelf.attended:
            return  # Its title is a moment away.
        entities = await self._context.entities(EntityQuery(limit=MAX_PAGE))
        save = await self._shelf.get(card.id)
        if "index" in save.owed:
            segments = await asyncio.to_thread(save.segments)
            for batch in batches(segments, _BATCH):
                await self._context.store(batch)
            text = "\n".join(segment.text for segment in segments)
            known = await asyncio.to_thread(_known, text, entities.entities, self._vault)
            await self._shelf.change(save.id, partial(_indexed, save, known))
        if "groceries" in save.owed and "read" not in save.owed:
            listings = save.listings
            for some in batches(groceries_of(save.piece), MOST_CHANGED):
                change = ListChange(add=some, words=_ASKED_FOR, id=listing_of(save.id, listings))
                await self._context.change_list(GROCERIES, change)
                listings += 1
            await self._shelf.change(
                save.id, lambda now: now.but(listings=listings).done("groceries")
            )


def _indexed(then: Save, known: tuple[str, ...], now: Save) -> Save:
    if (now.piece, now.note) != (then.piece, then.note):
        return now
    return (
        now.done("index")
        if known == now.known
        else now.but(known=known).done("index").owing("file")
    )


def _known(text: str, entities: list[Entity], vault: Path) -> tuple[str, ...]:
    """The pages of those that it names. A first name that begins another's full name is not one."""

    def is_named(entity: Entity) -> bool:
        flags = re.IGNORECASE if entity.type in ("topic", "event") else 0
        names = (name for name in {entity.name, *entity.aliases} if flags or not name.islower())
        return any(
            re.search(rf"(?<!\w){re.escape(name)}(?!\w)(?-i:(?! [A-Z][a-z]))", text, flags)
            for name in names
            if name.lower() in lower
        )

    def page(entity: Entity) -> str:
        apart = f"{safe_stem(entity.name)} ({entity.id[:6]})"
        return apart if (vault / f"{apart}.md").exists() else safe_stem(entity.name)

    lower = text.lower()
    named = (one for one in entities if one.id != OWNER and not one.placeholder and is_named(one))
    return tuple(map(page, named))[:_MOST_KNOWN]
