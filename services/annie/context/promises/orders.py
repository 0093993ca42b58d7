"""What the owner, and a model, may do to a promise."""

import uuid
from datetime import datetime, time
from typing import Any

from annie.context.log.ledger import Ledger
from annie.context.log.records import Added, PromiseChanged
from annie.context.promises.projection import lives
from annie.context.promises.table import PromiseTable
from annie.context.understanding.telling import Teller
from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.core.wire.fields import to_utc
from annie.core.wire.findings import Checked, Promised
from annie.core.wire.promises import NewPromise, Promise, PromiseChange, Verdict
from annie.core.words import folded_words


class PromiseOrders:
    def __init__(
        self, settings: Settings, clock: Clock, pool: Pool, ledger: Ledger, audit: Auditor
    ) -> None:
        self._zone = settings.zone
        self._clock = clock
        self._pool = pool
        self._ledger = ledger
        self._audit = audit
        self._table = PromiseTable(pool, settings.zone)
        self._teller = Teller(settings, clock, pool, ledger, audit)

    async def add(self, new: NewPromise) -> Promise:
        promise_id = derived_id("promise", new.request_id or uuid.uuid4())
        if await lives(self._pool, [promise_id]):
            return await self._table.get(promise_id, self._clock.now())
        what, other, is_mine = new.what.strip(), new.with_ or None, new.direction == "by_owner"
        text = (
            f"I promised{f' {other}' if other else ''} to {what}"
            if is_mine
            else f"{other or 'Someone'} promised me to {what}"
        )
        segment = self._teller.owners_words(f"promise-{promise_id}", text, "promise")
        promised = Promised(
            segment=f"promise-{promise_id}",
            quote=text,
            promise=promise_id,
            what=what,
            verb=next(iter(folded_words(what)), ""),
            direction=new.direction,
            promiser=None if is_mine else other,
            promisee=other if is_mine else None,
            confidence=1,
            **self._deadline(new.due),
        )
        await self._teller.tell([segment], [promised])
        return await self._reported(promise_id, "added")

    async def change(self, promise_id: str, change: PromiseChange) -> Promise:
        async def decide() -> tuple[PromiseChanged, None]:
            await self._table.get(promise_id, self._clock.now())
            snoozed_until = change.snoozed_until and to_utc(change.snoozed_until, self._zone)
            return PromiseChanged(
                promise=promise_id,
                state=change.state,
                snoozed_until=snoozed_until,
                **self._deadline(change.due),
            ), None

        await self._ledger.write(decide)
        return await self._reported(promise_id, "changed")

    async def judge(self, promise_id: str, verdict: Verdict) -> None:
        async def decide() -> tuple[Added | None, None]:
            life = (await lives(self._pool, [promise_id])).get(promise_id)
            # It may have been revised, forgotten or settled while the model thought.
            if life is None or not life.doubted or life.made.quote != verdict.quote:
                return None, None
            checked = Checked(
                **life.made.model_dump(include={"segment", "quote", "rests_on", "promise"}),
                is_promise=verdict.is_promise,
                what=verdict.what,
            )
            return Added(findings=[checked]), None

        await self._ledger.write(decide)

    def _deadline(self, due: datetime | None) -> dict[str, Any]:
        all_day = due is not None and due.tzinfo is None and due.time() == time()
        if due and all_day:
            due = datetime.combine(due, time(23, 59, 59))
        return {"due": due and to_utc(due, self._zone), "all_day": all_day}

    async def _reported(self, promise_id: str, action: str) -> Promise:
        promise = await self._table.get(promise_id, self._clock.now())
        self._audit.emit(
            Creature.ELEPHANT,
            "promise_ordered",
            "obeyed",
            "The owner {action} promise {promise}, which is {state}.",
            action=action,
            promise=promise_id,
            state=promise.state,
        )
        return promise
