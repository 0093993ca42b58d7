"""Keeping the vault level with the graph, and the log level with the owner's edits."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

from annie.context.graph.changes import changed_since, in_batches
from annie.context.graph.facts import facts_of, in_order
from annie.context.graph.lookup import Graph
from annie.context.graph.orders import thing_for
from annie.context.graph.quotes import recent_mentions
from annie.context.graph.writings import Writing, keep_writings, line_of
from annie.context.understanding.telling import Teller
from annie.context.vault.folder import Copy, Folder
from annie.context.vault.pages import Page, checksum, write_page
from annie.context.vault.shadows import write_shadows
from annie.core.audit import Auditor
from annie.core.background import Bell, to_the_end
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.core.wire.entities import OWNER, Fact
from annie.core.wire.findings import Thing

_SOURCE = "vault"
# It rests in proportion to its work, so that a large import or vault leaves time for searches.
_REST = 3
_LONGEST_REST = 5.0
_LOOK_SECONDS = 1.0
_FILES_LOOKED_AT_A_SECOND = 2000


class Vault:
    def __init__(
        self, settings: Settings, pool: Pool, graph: Graph, teller: Teller, audit: Auditor
    ) -> None:
        self._home = settings.home
        self._pool = pool
        self._graph = graph
        self._teller = teller
        self._audit = audit
        self._folder = Folder(settings.home / "entities")
        self._turn = asyncio.Lock()
        self._due: set[str] = set()
        self._shadows: set[str] | None = None
        self._next_look = 0.0

    async def pending(self) -> int:
        unwritten: int = await self._pool.fetchval(
            "SELECT count(*) FROM graph_changes WHERE change > (SELECT vault FROM graph_progress)"
        )
        return max(unwritten, len(self._due), self._shadows is None)

    async def step(self, changed: Bell) -> None:
        began = time.monotonic()
        await self.level(look=began >= self._next_look)
        await asyncio.sleep(min((time.monotonic() - began) * _REST, _LONGEST_REST))
        await changed.wait(_LOOK_SECONDS)

    async def level(self, *, look: bool = True) -> None:
        """Returns once every edit is logged, and no file shows less or more than the tables."""
        async with self._turn:
            if look:
                await self._look()
            shown = await self._pool.fetchval("SELECT vault FROM graph_progress")
            changed, through = await changed_since(self._pool, shown)
            self._due |= changed
            if self._shadows is None:
                await self._resume()
            while self._due:
                for batch in in_batches(self._due):
                    # A thread must not be left writing files once the lock is free.
                    again = await to_the_end(self._refresh(batch))
                    self._due.difference_update(batch)
                    self._due |= again
            filed = self._folder.entities if changed else set()
            if self._shadows is None or changed - filed or changed & self._shadows:
                self._shadows = await write_shadows(self._home, self._pool, self._graph.view())
            if changed:
                await self._pool.execute("UPDATE graph_progress SET vault = $1", through)

    async def mend(self) -> int:
        """Write every file that differs from what the tables give, and say how many did."""
        await self.level()
        rows = await self._pool.fetch("SELECT DISTINCT entity FROM names")
        mended = 0
        for batch in in_batches({row["entity"] for row in rows} | self._folder.entities):
            began = time.monotonic()
            async with self._turn:
                mended += await to_the_end(self._mend(batch))
            await asyncio.sleep(min(time.monotonic() - began, _LONGEST_REST))
        async with self._turn:
            self._shadows = await write_shadows(self._home, self._pool, self._graph.view())
        return mended

    async def _mend(self, ids: Sequence[str]) -> int:
        def unedited() -> dict[str, list[str]]:
            files = {one: self._folder.copies(one) for one in ids}
            return {
                one: [copy.text for copy in copies]
                for one, copies in files.items()
                if not any(copy.page.is_edited for copy in copies)
            }

        before, due = await asyncio.to_thread(unedited), set(self._due)
        self._due |= await self._refresh(ids)
        after = await asyncio.to_thread(unedited)
        shown = await self._pool.fetchval("SELECT vault FROM graph_progress")
        due |= (await changed_since(self._pool, shown))[0]  # These were behind, not damaged.
        return sum(
            after.get(one, texts) != texts for one, texts in before.items() if one not in due
        )

    async def _resume(self) -> None:
        """Only files that were edited or deleted while she was stopped are written again."""
        rows = await self._pool.fetch("SELECT DISTINCT entity FROM names")
        self._due |= {row["entity"] for row in rows} ^ self._folder.entities
        self._due.add(OWNER)  # Its name is a setting.

    async def _look(self) -> None:
        self._due |= await to_the_end(asyncio.to_thread(self._folder.scan))
        self._next_look = time.monotonic() + len(self._folder.entities) / _FILES_LOOKED_AT_A_SECOND

    async def _refresh(self, ids: Sequence[str]) -> set[str]:
        """Returns the entities that this has made due."""
        copies = await asyncio.to_thread(lambda: {one: self._folder.copies(one) for one in ids})
        for entity_id, files in copies.items():
            for copy in files:
                await self._log_edits(entity_id, copy)
        view = self._graph.view()
        entities = {entity.id: entity for entity in await view.entities(ids)}
        shown = entities.keys() & ids
        facts: dict[str | None, list[Fact]] = defaultdict(list)
        for fact in await facts_of(view, in_order(await view.spells(shown))):
            facts[fact.subject_id].append(fact)
            facts[fact.value_id].append(fact)
        recent = await recent_mentions(view, shown)
        written = await self._written(await view.members(shown))
        again = entities.keys() - shown  # Those that placeholders have proved to be.

        def link(entity_id: str) -> str:
            return self._folder.stem(entity_id, view.name(entity_id))

        for entity_id, files in copies.items():
            text = None
            if entity := entities.get(entity_id):
                lines = [line for about, _, line in written if view.root(about) == entity_id]
                stem = link(entity_id)
                page, spoken_of = _page(files, lines), recent.get(entity_id, [])
                text = write_page(entity, facts[entity_id], spoken_of, page, link)
                if files and files[0].path.stem != stem:
                    again |= _linked(facts[entity_id]) - {entity_id}
            if (files or text) and not await asyncio.to_thread(
                self._folder.replace, entity_id, files, text
            ):
                again.add(entity_id)
        return again

    async def _log_edits(self, entity_id: str, copy: Copy) -> None:
        if not copy.page.is_edited:
            return
        view, lines = self._graph.view(), copy.page.statements
        entity = await self._graph.find(entity_id, view)
        written = await self._written(await view.members([entity.id]) if entity else ())
        logged = copy.page.kept | {checksum(line) for _, _, line in written}
        about = thing_for(entity) if entity else _vanished(entity_id, copy)
        # The same file gives the same ids, so a line that was forgotten is not logged again.
        new = [
            Writing(f"{_SOURCE}-{derived_id(entity_id, copy.stamp, number)}", about, line)
            for number, (key, line) in enumerate(lines.items())
            if key not in logged
        ]
        removed = copy.page.kept - lines.keys()
        withdrawn = [segment for _, segment, line in written if checksum(line) in removed]
        if new or withdrawn:
            await keep_writings(self._teller, _SOURCE, new, withdrawn)
            self._audit.emit(
                Creature.KRAKEN,
                "vault_edited",
                "logged",
                "The owner added {added} lines to the file of {entity}, and removed {removed}.",
                entity=entity_id,
                added=len(new),
                removed=len(withdrawn),
            )

    async def _written(self, entities: Collection[str]) -> list[tuple[str, str, str]]:
        """The owner's lines that stand, each with its entity and its segment."""
        rows = await self._pool.fetch(
            "SELECT entity, id, text FROM mentions JOIN segments ON id = segment "
            "WHERE segment LIKE 'vault-%' AND NOT claimed AND entity = ANY($1) ORDER BY row",
            entities,
        )
        return [(entity, segment, line_of(text)) for entity, segment, text in rows]


def _page(copies: Sequence[Copy], standing: Sequence[str]) -> Page:
    """The owner's lines as the owner laid them out, less what is forgotten, plus what is absent."""
    kept = {checksum(line): line for line in standing}
    page = copies[0].page if copies else Page(None, [], set(), {})
    lines = [line for line in page.lines if (key := checksum(line)) in kept or key not in page.kept]
    present = set(map(checksum, lines))
    lines += [line for key, line in kept.items() if key not in present]
    return replace(page, lines=lines, kept=set(kept))


def _linked(facts: Sequence[Fact]) -> set[str]:
    return {end for fact in facts for end in (fact.subject_id, fact.value_id) if end}


def _vanished(entity_id: str, copy: Copy) -> Thing:
    """Its last mention went while the owner wrote, so the owner's words bring it back."""
    reference: Literal["owner", "named"] = "owner" if entity_id == OWNER else "named"
    return Thing(name=copy.path.stem[:200], type="topic", reference=reference, entity=entity_id)
