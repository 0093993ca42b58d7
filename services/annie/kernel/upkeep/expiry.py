"""Dropping working state that would otherwise pile up, and that nothing reads any more."""

from datetime import timedelta

from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.wire.upkeep import Result
from annie.kernel.tools.browser.tally import Tally

_UNSENT_KEPT = timedelta(days=365)
"""As long as the audit events that name them."""


async def expire(pool: Pool, clock: Clock) -> Result:
    unsent = await pool.fetch(
        "DELETE FROM outbox WHERE state = 'dropped' AND at < $1 RETURNING id",
        clock.now() - _UNSENT_KEPT,
    )
    return Result(counts={"unsent_messages": len(unsent), "site_visits": await Tally(pool).thin()})
