"""A reply to one of her earlier messages makes "that" and "the second" mean that message."""

from fastapi import APIRouter

from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.web import create_router
from annie.core.wire.chat import Pointing
from annie.kernel.conversation.turns import session_key

_TURNS_SEARCHED = 2000
# The copy is never shown to a model, and has no task: a "yes" to an old offer confirms nothing.
_SAY_AGAIN = """
    WITH hers AS (SELECT * FROM turns WHERE session = $1 AND role = 'assistant'
                  ORDER BY seq DESC LIMIT $4),
    meant AS (SELECT * FROM hers WHERE starts_with(text, $2) OR starts_with($2, text || E'\\n\\n')
              ORDER BY seq DESC LIMIT 1)
    INSERT INTO turns (session, role, text, at, cited, private, untrusted, shown, items)
    SELECT session, role, text, $3, cited, private, untrusted, false, items FROM meant
    WHERE seq < (SELECT max(seq) FROM hers) OR (task_id IS NULL AND shown)
"""


def pointing_routes(pool: Pool, clock: Clock) -> APIRouter:
    router = create_router()

    @router.post("/v1/turns/pointed", include_in_schema=False)
    async def point_at(pointing: Pointing) -> Pointing:
        session = session_key("owner", None)
        await pool.execute(_SAY_AGAIN, session, pointing.text, clock.now(), _TURNS_SEARCHED)
        return pointing

    return router
