"""Taking in what a cycle perceived, and deciding whether she wants to write."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Connection, Pool, transaction
from annie.core.settings import Settings
from annie.core.wire.forgetting import Purge
from annie.core.wire.temper import Musing, Opening, Perceived, Verdict
from annie.kernel.forgetting.forgotten import Forgotten
from annie.kernel.temper import openings
from annie.kernel.temper.desire import bumped, desire, threshold
from annie.kernel.temper.feeling import BASELINE, stirred
from annie.kernel.temper.state import state_at

_CYCLES_KEPT = 6000
_KEYS_KEPT = 20_000
_BUDGETS_KEPT = 400
_FADED_AFTER = timedelta(hours=24)


class TemperKeeper:
    def __init__(self, settings: Settings, clock: Clock, pool: Pool, audit: Auditor) -> None:
        self._settings = settings
        self._clock = clock
        self._pool = pool
        self._audit = audit

    async def unnoticed(self, keys: Sequence[str]) -> list[str]:
        rows = await self._pool.fetch(
            "SELECT unnest($1::text[]) EXCEPT SELECT key FROM noticed WHERE key = ANY($1)", keys
        )
        return [row[0] for row in rows]

    async def grant(self, musing: Musing) -> datetime | None:
        """It is spent before the model is asked, so that no crash or retry exceeds the budget."""
        began_at: datetime | None = await self._pool.fetchval(
            "SELECT claimed_at FROM runs WHERE id = $1 AND state = 'running'", musing.run
        )
        if began_at is None:
            return None  # Begun again, because of a forgetting.
        budget = self._settings.daily_thoughts if self._settings.inner_life else 0
        spent = await self._pool.fetchval(
            "INSERT INTO musings SELECT $1, 1 WHERE $2 > 0 ON CONFLICT (day) "
            "DO UPDATE SET spent = musings.spent + 1 WHERE musings.spent < $2 RETURNING spent",
            musing.now.astimezone(self._settings.zone).date(),
            (budget + 1) // 2 if musing.is_idle else budget,
        )
        if spent == 1:
            await self._pool.execute(
                "DELETE FROM musings WHERE day IN "
                "(SELECT day FROM musings ORDER BY day DESC OFFSET $1)",
                _BUDGETS_KEPT,
            )
        return began_at if spent else None

    async def feel(self, run_id: str, perceived: Perceived) -> list[Opening]:
        """A run that is repeated after a crash is felt once, and comes to the same decision."""
        async with transaction(self._pool) as connection:
            await connection.execute("SELECT pg_advisory_xact_lock(hashtext('temper'))")
            at = await connection.fetchval(
                "SELECT claimed_at + shift FROM runs WHERE id = $1 AND state = 'running' FOR SHARE",
                run_id,
            )
            if at is None or not self._settings.inner_life:
                return []  # Begun again, because of a forgetting.
            now = at.astimezone(self._settings.zone)
            decision = await connection.fetchval(
                "SELECT decision FROM cycles WHERE id = $1", run_id
            ) or await self._add(connection, run_id, perceived, now)
            return await openings.unsaid(connection, now) if decision == "no_reason" else []

    async def forget(self, purges: Sequence[Purge]) -> set[str]:
        """A feeling tells something of what caused it, so it goes back to the baseline."""
        gone = list(Forgotten.by(purges).cited)
        async with transaction(self._pool) as connection:
            await connection.execute("DELETE FROM openings WHERE opening->'segments' ?| $1", gone)
            await connection.execute(
                "UPDATE cycles SET feeling = $2 FROM cycles AS cause WHERE cause.segments && $1 "
                "AND cycles.seq >= cause.seq AND cycles.at < cause.at + $3",
                *(gone, BASELINE.model_dump(), _FADED_AFTER),
            )
            await connection.execute(
                "UPDATE cycles SET segments = '{}', noticed = '{}', thought = NULL "
                "WHERE segments && $1",
                gone,
            )
        return set()

    async def _add(
        self, connection: Connection, run_id: str, perceived: Perceived, now: datetime
    ) -> Verdict:
        state = await state_at(connection, now)
        await _notice(connection, perceived.keys)
        await openings.keep(connection, perceived.openings)
        bump = bumped(state.bump, await openings.newly_open(connection, now))
        felt = desire(now, state.contact_at, bump, is_away=perceived.is_away)
        enough = threshold(f"{self._clock.now().timestamp()} {state.cycle}")
        # The gate writes down the rest, if the worker finds something to say.
        decision: Verdict = "no_reason" if self._settings.spontaneous else "held"
        decision = "content" if felt < enough else decision
        seq = await connection.fetchval(
            "INSERT INTO cycles (id, at, noticed, segments, thought, feeling, contact_at, bump, "
            "last_turn, last_reaching, desire, threshold, decision, rule) "
            "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) RETURNING seq",
            *(run_id, now, perceived.noticed, perceived.segments, perceived.thought),
            *(stirred(state.feeling, perceived.stirs).model_dump(), state.contact_at, bump),
            *(state.last_turn, state.last_reaching, felt, enough, decision),
            "off" if decision == "held" else None,
        )
        await connection.execute("DELETE FROM cycles WHERE seq <= $1", seq - _CYCLES_KEPT)
        self._audit.emit(
            Creature.JELLYFISH,
            "desire_weighed",
            "content" if decision == "content" else "wishes_to_write",
            "Her desire is {desire}, and the threshold {threshold}.",
            alternatives=["wishes_to_write" if decision == "content" else "content"],
            desire=round(felt, 2),
            threshold=round(enough, 2),
            run=run_id,
        )
        return decision


async def _notice(connection: Connection, keys: Sequence[str]) -> None:
    if keys:
        await connection.execute(
            "INSERT INTO noticed (key) SELECT unnest($1::text[]) ON CONFLICT DO NOTHING", keys
        )
        await connection.execute(
            "DELETE FROM noticed WHERE seq <= (SELECT max(seq) FROM noticed) - $1", _KEYS_KEPT
        )
