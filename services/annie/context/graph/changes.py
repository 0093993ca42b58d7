"""Following the graph, for those that keep a copy of it."""

from collections.abc import Collection, Iterator

from annie.core.batches import batches
from annie.core.database import Pool

_AT_ONCE = 50


async def changed_since(pool: Pool, change: int) -> tuple[set[str], int]:
    """The entities that may have changed, and the change to go on from."""
    rows = await pool.fetch("SELECT entity, change FROM graph_changes WHERE change > $1", change)
    return {row["entity"] for row in rows}, max((row["change"] for row in rows), default=change)


def in_batches(entities: Collection[str]) -> Iterator[list[str]]:
    return batches(sorted(entities), _AT_ONCE)
