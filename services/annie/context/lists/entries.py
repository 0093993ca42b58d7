"""What stands on a list, and how much of it each audience may see."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from annie.context.rows import in_zone
from annie.core.database import Pool
from annie.core.household.items import is_harmless, item_key
from annie.core.wire.fields import Scope
from annie.core.wire.lists import ListItem
from annie.core.wire.segments import Segment

TOLD = "list"
"""The source of the segments that change a list outright."""

# People seldom say that they have bought something, so what was only overheard must lapse.
_HEARD_LASTS = timedelta(days=14)
_TOLD_LASTS = timedelta(days=90)


@dataclass(frozen=True)
class Want:
    item: str
    source: Segment

    @property
    def is_shared(self) -> bool:
        return self.source.scope == "family" or is_harmless(self.item)


Entries = dict[str, list[Want]]
"""By each item's key, the times that it was asked for since it was last got."""


async def entries_of(
    pool: Pool, name: str, scope: Scope | None, now: datetime, zone: ZoneInfo
) -> Entries:
    """Scopes are read from the segments now, so a list is never behind the wall."""
    rows = await pool.fetch(
        """
        SELECT s.*, item, done, quote FROM list_findings JOIN segments s ON s.id = segment
        WHERE list_name = $1 AND origin <> 'outside' AND strpos(text, quote) > 0
            AND said_at > CASE WHEN done OR source = $2 THEN $3::timestamptz ELSE $4 END
        ORDER BY said_at, row, place
        """,
        *(name, TOLD, now - _TOLD_LASTS, now - _HEARD_LASTS),
    )
    entries: Entries = {}
    for row in rows:
        if row["done"]:
            # A removal that was told names its entry exactly; speech says "milk" for "oat milk".
            key = item_key(row["item"]) if row["source"] == TOLD else meant(row["item"], entries)
            entries.pop(key, None)
        else:
            want = Want(row["item"], Segment(**in_zone(row, zone) | {"text": row["quote"]}))
            entries.setdefault(item_key(want.item), []).append(want)
    if scope != "family":
        return entries
    return {
        key: shared
        for key, wants in entries.items()
        if (shared := [want for want in wants if want.is_shared])
    }


def meant(item: str, entries: Mapping[str, list[Want]]) -> str:
    """The key of that item, or else of the only everyday one whose name ends in it."""
    key = item_key(item)
    if key in entries:
        return key
    kinds = [
        other
        for other, wants in entries.items()
        if other.endswith(f" {key}") and is_harmless(wants[-1].item)
    ]
    return kinds[0] if len(kinds) == 1 else key


def shown(entries: Iterable[list[Want]], scope: Scope | None) -> list[ListItem]:
    """The family may learn of an item from a private turn, but of nothing else in it."""
    items = []
    for wants in entries:
        seen = [want for want in wants if scope != "family" or want.source.scope == "family"]
        items.append(
            ListItem(
                item=(seen or wants)[-1].item,
                source=seen[-1].source if seen else None,
                shared=any(want.is_shared for want in wants),
            )
        )
    return items
