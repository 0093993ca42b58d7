"""Her thoughts, when a message brings them back."""

import asyncio

from annie.core.database import Pool
from annie.core.echoes import own_clauses, without_echoes
from annie.core.wire.chat import Inner

NOT_EVIDENCE = (
    "That is my own thinking, so I don't keep it as something that happened. "
    "If it is so, tell me in your own words."
)
_LATEST = 200


async def voiced_thoughts(pool: Pool) -> dict[str, Inner]:
    latest = "SELECT text, cited FROM turns WHERE is_inner ORDER BY seq DESC LIMIT $1"
    return {text: Inner(cited=cited) for text, cited in await pool.fetch(latest, _LATEST)}


async def without_her_thoughts(pool: Pool, text: str) -> str:
    """Without the sentences in which she has lately voiced them, word for word."""
    hers = (clause for voiced in await voiced_thoughts(pool) for clause in own_clauses(voiced))
    return await asyncio.to_thread(without_echoes, text, hers)
