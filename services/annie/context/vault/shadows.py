"""`SHADOWS.jsonl`: references that nothing has resolved yet."""

import asyncio
import json
from pathlib import Path

from annie.context.graph.tallies import PLACEHOLDER_MENTIONS
from annie.context.graph.view import View
from annie.core.database import Pool
from annie.core.files import replace_file

_MOST_LISTED = 1000


async def write_shadows(home: Path, pool: Pool, view: View) -> set[str]:
    """Lists the latest, and returns their ids."""
    rows = await pool.fetch(
        """
        SELECT entity, array(SELECT DISTINCT segment FROM mentions WHERE entity = latest.entity)
        FROM graph_changes latest WHERE (
            SELECT every(standing = 'unnamed' AND claims = 0) AND sum(uses) < $1
            FROM names WHERE entity = latest.entity
        ) ORDER BY change DESC LIMIT $2
        """,
        *(PLACEHOLDER_MENTIONS, _MOST_LISTED),
    )
    segments = {entity: sorted(ids) for entity, ids in rows}
    shadows = await view.entities(segments, shadows=True)
    lines = [
        shadow.model_dump(mode="json", include={"id", "type", "mentions", "last_mentioned"})
        | {"reference": shadow.name, "segments": segments.get(shadow.id, [])}
        for shadow in sorted(shadows, key=lambda shadow: shadow.last_mentioned)
    ]
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    await asyncio.to_thread(replace_file, home / "SHADOWS.jsonl", text.encode())
    return set(segments)
