"""Reading a list, and changing it at someone's word."""

import uuid
from datetime import datetime

from annie.context.lists.entries import TOLD, Entries, entries_of, meant, shown
from annie.context.understanding.telling import Teller
from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.household.items import item_key
from annie.core.settings import Settings
from annie.core.wire.fields import Scope, to_utc
from annie.core.wire.findings import Wanted
from annie.core.wire.lists import ListChange, ListChanged, ListQuery, SharedList
from annie.core.wire.segments import NewSegment

_QUOTED = 300


class ListKeeper:
    def __init__(
        self, settings: Settings, clock: Clock, pool: Pool, teller: Teller, audit: Auditor
    ) -> None:
        self._zone = settings.zone
        self._clock = clock
        self._pool = pool
        self._teller = teller
        self._audit = audit

    async def read(self, name: str, query: ListQuery) -> SharedList:
        now = to_utc(query.now or self._clock.now(), self._zone)
        entries = list((await self._entries(name, query.scope, now)).values())
        page = query.cut_from(entries)
        return SharedList(name=name, total=len(entries), items=shown(page, query.scope))

    async def change(self, name: str, change: ListChange) -> ListChanged:
        work = self._audit.glance(Creature.NAUTILUS)
        now = self._clock.now()
        scope: Scope | None = "family" if change.origin == "family" else change.scope
        before = await self._entries(name, scope, now)
        asked = {item: meant(item, before) for item in change.remove}
        removed = [wants for key, wants in before.items() if change.clear or key in asked.values()]
        if change.add or removed:
            # A removal must come after what it removes, even if a device's clock ran ahead.
            said_at = max([now, *(wants[-1].source.said_at for wants in removed)])
            segment = self._segment(name, change, scope, said_at)
            said = {"segment": segment.id, "quote": segment.text.strip()[:_QUOTED]}
            findings = [
                # Each borrows its item's name, and so is forgotten with the words that lent it.
                Wanted(**said, list_name=name, item=one.item, done=True, rests_on=[one.source.id])
                for wants in removed
                for one in wants
            ]
            findings += [Wanted(**said, list_name=name, item=item) for item in change.add]
            await self._teller.tell([segment], findings)
        after = await self._entries(name, scope, now)
        added = [after[key] for key in dict.fromkeys(map(item_key, change.add)) if key in after]
        work.finish(
            "list_changed",
            "changed" if added or removed else "unchanged",
            "Put {added} on a list and took {removed} off it, at the {origin}'s word.",
            added=len(added),
            removed=len(removed),
            origin=change.origin,
        )
        return ListChanged(
            added=shown(added, scope),
            removed=shown(removed, scope),
            missing=[item for item, key in asked.items() if key not in before],
        )

    async def _entries(self, name: str, scope: Scope | None, now: datetime) -> Entries:
        return await entries_of(self._pool, name, scope, now, self._zone)

    def _segment(
        self, name: str, change: ListChange, scope: Scope | None, said_at: datetime
    ) -> NewSegment:
        text = change.words or _in_words(name, change)
        segment = self._teller.owners_words(change.id or f"list-{uuid.uuid4().hex}", text, TOLD)
        voice = {"origin": "family", "speaker": change.speaker, "is_owner": False}
        return segment.model_copy(
            update={"scope": scope, "said_at": said_at}
            | (voice if change.origin == "family" else {})
        )


def _in_words(name: str, change: ListChange) -> str:
    parts = [
        change.clear and f"Clear the {name} list.",
        change.remove and f"Take {', '.join(change.remove)} off the {name} list.",
        change.add and f"Put {', '.join(change.add)} on the {name} list.",
    ]
    return " ".join(part for part in parts if isinstance(part, str))
