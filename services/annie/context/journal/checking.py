"""The nightly look at the journal. A deleted page was torn out and an edited one is the owner's,
so both are left as they are."""

import asyncio

from annie.context.journal.binder import Binder
from annie.context.journal.folder import Folder
from annie.context.journal.table import STANDING
from annie.context.parts import Parts

_UNLIKE_THE_LOG = f"""
    UPDATE journal_pages page SET copied_seq = NULL FROM conversations c
    WHERE c.id = conversation AND copied_seq = changed_seq AND {STANDING}
    AND jsonb_path_query_array(turns, '$[*].text') <> (
        SELECT jsonb_agg(text ORDER BY said_at, row) FROM segments WHERE conversation = c.id)
    RETURNING page.id
"""
_COUNT = f"SELECT count(*) FROM journal_pages WHERE {STANDING}"


async def mend_journal(parts: Parts, binder: Binder) -> int:
    """How many pages were put right."""
    pool, folder = parts.pool, Folder(parts.settings.home)
    async with binder.opened():
        listed: int = await pool.fetchval(_COUNT)
        await binder.recover()
        recovered: int = await pool.fetchval(_COUNT) - listed
        blank = await pool.fetch(
            "UPDATE journal_pages SET file_state = 'tainted' "
            "WHERE file_state = 'level' AND file = ANY($1) RETURNING id",
            await asyncio.to_thread(folder.blanks),
        )
        unlike = await pool.fetch(_UNLIKE_THE_LOG)
        await binder.follow_log(again=True)
    return recovered + len({row["id"] for row in (*blank, *unlike)})
