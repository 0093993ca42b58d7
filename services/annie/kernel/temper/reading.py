"""Her state and its history, for the owner to read."""

from datetime import datetime

from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.wire.temper import Cycle, CycleQuery, Cycles, Temper
from annie.kernel.outbox.limits import MOST_A_DAY
from annie.kernel.outbox.reachings import reachings_at
from annie.kernel.temper.desire import desire
from annie.kernel.temper.feeling import BASELINE, in_words
from annie.kernel.temper.state import state_at


async def temper_at(pool: Pool, settings: Settings, now: datetime) -> Temper:
    now = now.astimezone(zone := settings.zone)
    state = await state_at(pool, now)
    reachings = await reachings_at(pool, now, now.date())
    thoughts = await pool.fetchval("SELECT spent FROM musings WHERE day = $1", now.date())
    feeling = state.feeling if settings.inner_life else BASELINE
    has_met = state.last_turn or state.last_reaching
    return Temper(
        inner_life=settings.inner_life,
        spontaneous=settings.inner_life and settings.spontaneous,
        feeling=feeling,
        baseline=BASELINE,
        words=in_words(feeling),
        desire=desire(now, state.contact_at, state.bump) if settings.inner_life else 0,
        last_contact_at=state.contact_at.astimezone(zone) if has_met else None,
        last_cycle_at=state.cycle_at and state.cycle_at.astimezone(zone),
        reached_out_today=reachings.on_this_date,
        most_a_day=MOST_A_DAY,
        unanswered=reachings.unanswered,
        thoughts_today=thoughts or 0,
        daily_thoughts=settings.daily_thoughts,
    )


async def list_cycles(pool: Pool, settings: Settings, query: CycleQuery) -> Cycles:
    chosen = "FROM cycles WHERE decision = coalesce($1, decision) AND at >= $2 AND at < $3"
    values = query.decision, *query.bounds(settings.zone)
    rows = await pool.fetch(
        f"SELECT * {chosen} ORDER BY at DESC, seq DESC LIMIT $4 OFFSET $5",
        *(*values, query.limit, query.offset),
    )
    return Cycles(
        total=await pool.fetchval(f"SELECT count(*) {chosen}", *values),
        cycles=[Cycle(**dict(row) | {"at": row["at"].astimezone(settings.zone)}) for row in rows],
    )
