from collections.abc import Sequence
from functools import partial

from fastapi import APIRouter
from redis.asyncio import Redis

from annie.context.events.retention import Retention
from annie.context.forgetting.orders import Forgetter
from annie.context.parts import Keeping, Parts
from annie.context.search.index import Index
from annie.context.upkeep import parked
from annie.context.upkeep.index import IndexCheck
from annie.context.upkeep.log import check_log
from annie.context.upkeep.tables import TableCheck
from annie.context.upkeep.yielding import Yielding
from annie.core.background import Step, every
from annie.core.streams import HEARD
from annie.core.upkeep import Steps, step_router
from annie.core.wire.upkeep import Result


def keep_up(
    parts: Parts,
    redis: Redis,
    index: Index,
    forgetter: Forgetter,
    yielding: Yielding,
    kept: Sequence[Keeping],
) -> Keeping:
    pool, ledger = parts.pool, parts.ledger
    retention = Retention(parts.settings.home, pool, parts.clock)
    sweeps = [sweep for one in kept for sweep in one.sweeps]
    table_check = TableCheck(parts, forgetter, yielding)
    index_check = IndexCheck(pool, ledger, index, yielding)

    async def decay() -> Result:
        await _each(sweeps)
        return Result(counts={"speech_parked": await redis.xlen(HEARD.parked_key)})

    async def tables() -> Result:
        result = await table_check.run()
        if result.state == "failed" or not await redis.xlen(HEARD.parked_key):
            return result
        if not (count := await yielding.run(partial(parked.send_again, redis))):
            return result
        return Result(
            state="repaired",
            counts={**result.counts, "speech_sent_again": count},
            advice=result.advice or parked.ADVICE,
        )

    async def files() -> Result:
        counts = {name: await mend() for one in kept for name, mend in one.mends.items()}
        return Result(state="repaired" if any(counts.values()) else "ok", counts=counts)

    async def audit() -> Result:
        return Result(counts={"archived": await retention.apply()})

    steps = Steps(
        {
            "decay": decay,
            "log": partial(check_log, ledger),
            "tables": tables,
            "index": index_check.run,
            "reindex": index_check.reindex,
            "files": files,
            "audit": audit,
        }
    )
    # What is promised to expire must do so even with upkeep off, or the worker down.
    hourly = {
        "sweeps": every(3600, partial(_each, sweeps)),
        "retention": every(3600, retention.apply),
    }
    return Keeping(routes=[upkeep_routes(steps)], loops={"upkeep": steps.step, **hourly})


async def _each(sweeps: Sequence[Step]) -> None:
    for sweep in sweeps:
        await sweep()


def upkeep_routes(steps: Steps) -> APIRouter:
    return step_router(steps)
