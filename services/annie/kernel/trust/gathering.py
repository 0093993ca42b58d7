"""Bringing the ledger up to date from every source, and erasing it."""

from datetime import datetime, timedelta

from annie.core.creatures import Creature
from annie.core.database import transaction
from annie.core.wire.events import EventQuery
from annie.core.wire.fields import MAX_PAGE
from annie.kernel.parts import Parts
from annie.kernel.preferences import preference, set_preference
from annie.kernel.trust.ledger import record
from annie.kernel.trust.ratings import RATED
from annie.kernel.trust.sources.chats import reactions_after
from annie.kernel.trust.sources.events import WITNESSES, outcomes_of
from annie.kernel.trust.sources.tables import outcomes_since

_LOOKS_BACK = timedelta(days=7)  # As long as a finished task is kept.
_COUNTS_FROM = "trust:counts_from"
_TURN = "trust:turn"


class Gatherer:
    """A signal's id derives from what happened, so finding one again changes nothing."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._pool = parts.pool

    async def from_the_kernel(self) -> None:
        now, since = self._parts.clock.now(), await self._horizon()
        read = await preference(self._pool, _TURN) or 0
        reactions, last = await reactions_after(self._pool, read, since)
        await record(self._pool, [*await outcomes_since(self._pool, since, now), *reactions])
        if last != read:
            await set_preference(self._pool, _TURN, last)
        await self._pool.execute("DELETE FROM signals WHERE at < $1", now - RATED)

    async def from_memory(self) -> bool:
        """Whether more waits."""
        since, is_behind = await self._horizon(), False
        for creature in WITNESSES:
            mark = f"trust:event:{creature.id}"
            after = await preference(self._pool, mark) or "0-0"
            query = EventQuery(creature=creature.id, after=after, since=since, limit=MAX_PAGE)
            if events := (await self._parts.context.events(query)).events:
                found = [one for event in events for one in await outcomes_of(self._pool, event)]
                await record(self._pool, [one for one in found if one.at > since])
                await set_preference(self._pool, mark, events[-1].id)
            is_behind |= len(events) == MAX_PAGE
        return is_behind

    async def erase(self) -> None:
        """What is erased is not found again."""
        async with transaction(self._pool) as connection:
            await set_preference(connection, _COUNTS_FROM, self._parts.clock.now().isoformat())
            await connection.execute("DELETE FROM signals")
        self._parts.audit.emit(
            Creature.BASILISK, "signals_erased", "erased", "The owner erased her track record."
        )

    async def _horizon(self) -> datetime:
        """Nothing counts from before her first look: refusals were not recorded then."""
        now = self._parts.clock.now()
        if not (start := await preference(self._pool, _COUNTS_FROM)):
            start = (now - timedelta.resolution).isoformat()
            await set_preference(self._pool, _COUNTS_FROM, start)
        return max(now - _LOOKS_BACK, datetime.fromisoformat(start))
