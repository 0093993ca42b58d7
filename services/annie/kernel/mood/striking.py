"""Taking erased guesses out of the replies that listed them, wherever they were erased."""

import re

from annie.core.clients import ContextClient
from annie.core.database import Pool

ITEM = "guess:"

_STRUCK = "(erased)"
_LISTS = f"SELECT seq, text, items FROM turns WHERE items[1] ^@ '{ITEM}'"
_STRIKE = """
    WITH turn AS (
        UPDATE turns SET text = $3, items = $4 WHERE seq = $1 AND text = $2 RETURNING task_id
    )
    UPDATE tasks SET answer = answer || jsonb_build_object('reply', $3::text, 'citations', (
        SELECT coalesce(jsonb_agg(one), '[]') FROM jsonb_array_elements(answer->'citations') one
        WHERE strpos($3, one->>'quote') > 0
    )) WHERE task_id IN (TABLE turn)
"""


async def strike_erased(pool: Pool, context: ContextClient) -> None:
    """Each keeps its number, so that "erase guess 2" still means what it did."""
    lists = await pool.fetch(_LISTS)
    if not any(item != ITEM + _STRUCK for _, _, items in lists for item in items):
        return
    erased = {ITEM + guess for guess in (await context.erased_guesses()).ids}
    for seq, text, items in lists:
        if places := [place for place, item in enumerate(items, 1) if item in erased]:
            listed = rf"^({'|'.join(map(str, places))})\. .*(?:\n   .*)*"
            struck = re.sub(listed, rf"\1. {_STRUCK}", text, flags=re.MULTILINE)
            left = [ITEM + _STRUCK if item in erased else item for item in items]
            await pool.execute(_STRIKE, seq, text, struck, left)
