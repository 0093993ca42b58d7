"""Erasing every trace of what was forgotten. Each step is safe to repeat, so a crash resumes."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from redis.asyncio import Redis

from annie.context.forgetting.servers import scrub_postgres, scrub_redis
from annie.context.forgetting.thinning import Doomed
from annie.context.log.ledger import Ledger
from annie.context.log.projection import AS_LOGGED
from annie.context.log.records import Erased
from annie.context.perceptions.store import drop_perceptions
from annie.core.audit import Auditor
from annie.core.batches import batches
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.fingerprints import shows
from annie.core.streams import FORGOTTEN, HEARD
from annie.core.wire.forgetting import Purge
from annie.core.wire.notes import NewNote

Forgets = Callable[[Doomed], Awaitable[object]]
"""Destroys a store's copies of what is doomed, while the log still has the words."""

_PRINTS_IN_AN_ENTRY = 500_000
_LOOK_SECONDS = 0.1
_LOOKS = 50


class Eraser:
    def __init__(
        self,
        pool: Pool,
        redis: Redis,
        ledger: Ledger,
        forgets: Sequence[Forgets],
        purges: Sequence[Callable[[], Awaitable[object]]],
        audit: Auditor,
    ) -> None:
        """Each of `purges` rids some files of all that the tables no longer hold."""
        self._pool = pool
        self._redis = redis
        self._ledger = ledger
        self._forgets = forgets
        self._purges = purges
        self._audit = audit
        self._bell = ledger.new_bell()
        self._purged_through = 0
        self._scrubbed_through = 0
        self._relayed = 0

    def relayed_again(self) -> None:
        """Forgotten speech came back by the stream. It was turned away, but Redis wrote it down."""
        self._relayed += 1
        self._bell.ring()

    async def pending(self) -> int:
        owed: int = await self._pool.fetchval("SELECT (erased < forgotten)::integer FROM progress")
        return owed + self._relayed

    async def has_purged(self) -> bool:
        """Whether the log and context's files are rid of all that was forgotten."""
        owed = "SELECT forgotten > greatest(erased, $1) FROM progress"
        return not await self._pool.fetchval(owed, self._purged_through)

    async def step(self) -> None:
        [(erased, through)] = await self._pool.fetch("SELECT erased, forgotten FROM progress")
        if erased < through:
            await self._erase(erased, through)
        elif (relayed := self._relayed) and not await self._redis.xlen(HEARD.key):
            await scrub_redis(self._redis)
            self._relayed -= relayed
        else:
            await self._bell.wait(_LOOK_SECONDS if self._relayed else 5)

    async def _erase(self, erased: int, through: int) -> None:
        if self._purged_through < through:
            with self._audit.working(Creature.CUTTLEFISH):
                await self._purge(erased, through)
            self._purged_through = through
        others_are_done = await self._others_finish()
        # A service that is down must not delay the rest, but the work is not over without it.
        if others_are_done or self._scrubbed_through < through:
            await scrub_postgres(self._pool)
            await scrub_redis(self._redis)
            self._scrubbed_through = through
        if others_are_done:
            await self._ledger.record(Erased(through=through))
            self._audit.emit(
                Creature.CUTTLEFISH,
                "forgetting_finished",
                "erased",
                "No trace is left of what was forgotten up to record {through}.",
                through=through,
            )

    async def _purge(self, erased: int, through: int) -> None:
        stones = await self._pool.fetch(
            "SELECT segment FROM tombstones WHERE seq > $1 AND seq <= $2", erased, through
        )
        names = await self._pool.fetch("SELECT print FROM doomed_names WHERE after < $1", through)
        doomed = Doomed({row["segment"] for row in stones}, {row["print"] for row in names})
        await self._ledger.scan(doomed.learn, through)
        # The log is thinned last: until then, it can tell a resumed erasure what to look for.
        await FORGOTTEN.publish(self._redis, await asyncio.to_thread(_purges, doomed))
        await self._redact_notes(doomed)
        for forget in self._forgets:
            await forget(doomed)
        await drop_perceptions(self._pool, doomed.prints)
        await self._drop_parked(doomed)
        await self._ledger.rewrite(doomed.thinned, before=through)
        await self._pool.execute("DELETE FROM doomed_names WHERE after < $1", through)
        for purge in self._purges:
            await purge()

    async def _redact_notes(self, doomed: Doomed) -> None:
        for row in await self._pool.fetch("SELECT * FROM notes"):
            note = NewNote.model_construct(title=row["title"], text=row["text"])
            if (redacted := await asyncio.to_thread(doomed.redacted, note)) != note:
                await self._pool.execute(
                    "UPDATE notes SET title = $2, text = $3 WHERE id = $1 AND updated_at = $4 "
                    f"RETURNING {AS_LOGGED}",  # The log's copy is about to be redacted too.
                    *(row["id"], redacted.title, redacted.text, row["updated_at"]),
                )

    async def _drop_parked(self, doomed: Doomed) -> None:
        parked: Any = await self._redis.xrange(HEARD.parked_key)
        for entry_id, fields in parked:
            if shows(doomed.prints, fields[b"json"].decode(errors="replace")):
                await self._redis.xdel(HEARD.parked_key, entry_id)

    async def _others_finish(self) -> bool:
        for _ in range(_LOOKS):
            await FORGOTTEN.trim(self._redis)
            if not await self._redis.xlen(FORGOTTEN.key):
                return True
            await asyncio.sleep(_LOOK_SECONDS)
        return False


def _purges(doomed: Doomed) -> list[Purge]:
    first, *more = [*batches(doomed.prints, _PRINTS_IN_AN_ENTRY)] or [[]]
    purge = Purge(
        segments=list(doomed.segments),
        borrowers=list(doomed.borrowers),
        spans=list(doomed.spans),
        heard_during=list(doomed.heard_during),
        prints=first,
    )
    return [purge, *(Purge(segments=[], prints=prints) for prints in more)]
