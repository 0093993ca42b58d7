"""Figures that are read from the stores at each scrape, and so outlive a restart."""

from typing import Any

from prometheus_client import Metric
from redis.asyncio import Redis

from annie.core.database import Pool
from annie.core.metrics import gauge
from annie.core.presence import metrics_of, present
from annie.core.streams import AUDIT, FORGOTTEN, HEARD, OUTBOX, REMEMBERED
from annie.kernel.models.pool import ModelPool

_QUERIES = {
    ("annie_tasks", "Unfinished tasks.", "priority", "state"): (
        "SELECT priority, state, count(*) FROM tasks WHERE finished_at IS NULL GROUP BY 1, 2"
    ),
    ("annie_approvals_pending", "Requests for approval that wait for the owner."): (
        "SELECT count(*) FROM approvals WHERE state = 'pending'"
    ),
    ("annie_outbox_messages", "Messages that wait for the gate, or for their channel.", "state"): (
        "SELECT state, count(*) FROM outbox WHERE state IN ('waiting', 'sending') GROUP BY 1"
    ),
    ("annie_routine_runs", "Runs of the last 30 days.", "routine", "state"): (
        "SELECT routine, state, count(*) FROM runs GROUP BY 1, 2"
    ),
    (
        "annie_routine_done_timestamp_seconds",
        "When a worker last took a run that it finished.",
        "routine",
    ): (
        "SELECT routine, extract(epoch FROM max(claimed_at)) FROM runs "
        "WHERE state = 'done' AND claimed_at IS NOT NULL GROUP BY 1"
    ),
    ("annie_model_input_tokens_total", "Tokens that models have read.", "backend"): (
        "SELECT backend, sum(input_tokens) FROM usage GROUP BY 1"
    ),
    ("annie_model_output_tokens_total", "Tokens that models have written.", "backend"): (
        "SELECT backend, sum(output_tokens) FROM usage GROUP BY 1"
    ),
    # No counter: a reservation that is settled lowers it.
    ("annie_model_dollars", "What models have cost so far.", "backend"): (
        "SELECT backend, sum(cost) FROM usage GROUP BY 1"
    ),
}


async def tables(pool: Pool) -> list[Metric]:
    return [
        gauge(name, said, labels, await pool.fetch(query))
        for (name, said, *labels), query in _QUERIES.items()
    ]


async def streams(redis: Redis) -> list[Metric]:
    held, parked, owed = [], [], []
    for stream in (HEARD, REMEMBERED, OUTBOX, FORGOTTEN, AUDIT):
        name = stream.key.removeprefix("annie:")
        held.append((name, await redis.xlen(stream.key)))
        parked.append((name, await redis.xlen(stream.parked_key)))
        groups: Any = await redis.xinfo_groups(stream.key) if await redis.exists(stream.key) else []
        owed += [(name, g["name"].decode(), g["pending"] + (g.get("lag") or 0)) for g in groups]
    return [
        gauge("annie_stream_entries", "Entries that a stream holds.", ["stream"], held),
        gauge("annie_stream_parked", "Entries that were set aside as bad.", ["stream"], parked),
        gauge("annie_stream_owed", "Entries yet to be acknowledged.", ["stream", "reader"], owed),
    ]


async def portless_services(redis: Redis) -> list[Metric]:
    families, counts = [], []
    for service in ("worker", "telegram"):
        processes = await present(redis, service)
        states = [vitals.state for vitals in processes.values()]
        counts += [(service, state, states.count(state)) for state in ("up", "waiting", "down")]
        for name in processes:
            families += await metrics_of(redis, service, name)
    said = "Processes that report through Redis. One that is `waiting` is not set up."
    return [gauge("annie_processes", said, ["service", "state"], counts), *families]


async def backends(models: ModelPool) -> list[Metric]:
    rows = [(name, models.health.is_healthy(name)) for name in models.backends]
    return [gauge("annie_model_up", "Whether a model's server answers.", ["backend"], rows)]
