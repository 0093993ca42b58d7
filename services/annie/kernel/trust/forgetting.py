"""A standing approval goes whole with any of the people that it names, as does all talk of it."""

from collections.abc import Sequence

from annie.core.database import Pool
from annie.core.wire.forgetting import Purge
from annie.kernel.forgetting.forgotten import Forgotten
from annie.kernel.trust.offers import ITEM

_CHATS = "SELECT task_id FROM turns WHERE items && $1 AND task_id IS NOT NULL"
_FORGET = """
    WITH trial AS (DELETE FROM trials WHERE id = ANY($1)),
    offers AS (DELETE FROM outbox WHERE manner->'items' ?| $2),
    shown AS (DELETE FROM turns WHERE items && $2 AND task_id IS NULL RETURNING session)
    UPDATE summaries SET text = '' WHERE session IN (TABLE shown)
"""
# Also of a trial that has gone, as with its account or in a purge that was cut off.
_SPOKEN_OF = "SELECT DISTINCT item FROM turns, unnest(items) AS item WHERE item ^@ $1"


async def forget_trials(pool: Pool, purges: Sequence[Purge]) -> set[str]:
    """Returns the chats that gave its terms."""
    forgotten = Forgotten.by(purges)
    trials = {row["id"]: row["recipients"] for row in await pool.fetch("SELECT * FROM trials")}
    meant = {one for one, whom in trials.items() if any(map(forgotten.shows_in, whom))}
    meant |= {row[0].removeprefix(ITEM) for row in await pool.fetch(_SPOKEN_OF, ITEM)} - {*trials}
    items = [ITEM + one for one in meant]
    await pool.execute(_FORGET, list(meant), items)
    return {row["task_id"] for row in await pool.fetch(_CHATS, items)}
