"""The journal copies chats, and only the kernel knows which of their turns a forgetting took."""

from collections.abc import Awaitable, Callable

from annie.core.clients import ContextClient
from annie.core.database import Pool
from annie.core.wire.forgetting import Purge

Purges = Callable[[list[tuple[str, Purge]]], Awaitable[None]]


def then_the_journal(purge: Purges, pool: Pool, context: ContextClient) -> Purges:
    """It compares the two afresh, so a repeat after a crash still finds what is gone."""

    async def purge_both(entries: list[tuple[str, Purge]]) -> None:
        await purge(entries)
        copied = await context.journalled_turns()
        rows = await pool.fetch("SELECT seq::text FROM turns WHERE seq::text = ANY($1)", copied)
        if gone := set(copied) - {row[0] for row in rows}:
            await context.drop_journalled_turns(sorted(gone))

    return purge_both
