"""Taking an order to forget. Once it is logged nothing finds the words; erasure follows."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from annie.context.forgetting.selection import Selection, select
from annie.context.log.ledger import Ledger
from annie.context.log.records import Forgotten, Tombstone
from annie.context.rows import in_zone
from annie.context.segments.heard import route_of
from annie.context.vault.keeper import Vault
from annie.core.audit import Auditor
from annie.core.batches import batches
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.wire.forgetting import Forget, Forgetting
from annie.core.wire.segments import Segment

_IN_A_RECORD = 10_000
_INSTANT = timedelta(microseconds=1)


class Forgetter:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        pool: Pool,
        ledger: Ledger,
        vault: Vault,
        audit: Auditor,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._pool = pool
        self._ledger = ledger
        self._vault = vault
        self._audit = audit

    async def forget(self, order: Forget) -> Forgetting:
        await self._ledger.catch_up()
        if order.person or order.entity:
            # An edit to their file that is not yet logged would bring them back.
            await self._vault.level()
        chosen = await select(self._pool, self._settings, order, self._clock.now())
        described = await self._describe(chosen, order.sample)
        if not order.confirm:
            return described
        # With no segments there may still be a span or a name to record.
        for some in [*batches(chosen.segments, _IN_A_RECORD)] or [[]]:
            await self._ledger.write(partial(self._decide, chosen, some))
        self._audit.emit(
            Creature.CUTTLEFISH,
            "forgetting_ordered",
            "forgotten",
            "The owner had {segments} segments forgotten.",
            segments=len(chosen.segments),
        )
        return described.model_copy(update={"forgotten": True, "sample": []})

    async def _decide(self, chosen: Selection, ids: Sequence[str]) -> tuple[Forgotten | None, None]:
        rows = await self._pool.fetch(
            "SELECT id, said_at, ended_at, length(text), source FROM segments WHERE id = ANY($1)",
            ids,
        )
        await self._pool.execute(
            "INSERT INTO doomed_names SELECT unnest($1::bigint[]), $2",
            list(chosen.names),
            self._ledger.last_seq,
        )
        # "Today" must not go on blocking what is said later today.
        span = chosen.span and (chosen.span[0], min(chosen.span[1], self._clock.now() + _INSTANT))
        forgotten = Forgotten(
            segments=[Tombstone(**row, route=route_of(row["source"])) for row in rows],
            span=span,
            days=sorted({row["said_at"].astimezone(self._settings.zone).date() for row in rows}),
        )
        return forgotten if rows or span or chosen.names else None, None

    async def _describe(self, chosen: Selection, sample: int) -> Forgetting:
        zone = self._settings.zone
        last = await self._pool.fetch(
            "SELECT *, min(said_at) OVER () AS first FROM segments WHERE id = ANY($1) "
            "ORDER BY said_at DESC, row DESC LIMIT $2",
            *(chosen.segments, sample),
        )
        ends: Sequence[datetime | None] = (None, None)
        if times := chosen.span or (last and (last[0]["first"], last[0]["said_at"])):
            ends = [time.astimezone(zone) for time in times]
        return Forgetting(
            forgotten=False,
            segments=len(chosen.segments),
            since=ends[0],
            until=ends[1],
            sample=[Segment(**in_zone(row, zone)) for row in reversed(last)],
        )
