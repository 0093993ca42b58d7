"""How a process with no port tells the others, on whichever machine, that it is alive."""

import socket
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from prometheus_client import Metric, generate_latest
from prometheus_client.parser import text_string_to_metric_families
from redis.asyncio import Redis

from annie.core.background import every, repeating
from annie.core.ids import derived_id
from annie.core.metrics import REGISTRY, labelled
from annie.core.outages import OUTAGES
from annie.core.vitals import Vitals

_EVERY_SECONDS = 5
_LASTS_SECONDS = 20
_METRICS_SECONDS = 15


def process_name(home: Path) -> str:
    """Tells a service's processes apart, and stays the same after a restart."""
    return derived_id(socket.gethostname(), home)


def presence_key(service: str, name: str) -> str:
    return f"annie:presence:{service}:{name}"


@asynccontextmanager
async def announcing(
    redis: Redis, home: Path, service: str, vitals: Callable[[], Vitals]
) -> AsyncIterator[str]:
    """Gives the name that this process goes by."""
    name = process_name(home)

    async def announce() -> None:
        await redis.set(presence_key(service, name), vitals().model_dump_json(), ex=_LASTS_SECONDS)

    async def leave_metrics() -> None:
        text = generate_latest(REGISTRY)
        await redis.set(_metrics_key(service, name), text, ex=4 * _METRICS_SECONDS)

    try:
        with suppress(*OUTAGES):
            await announce()  # Before it takes any work, or the others would take that back.
        async with repeating(
            announce=every(_EVERY_SECONDS, announce),
            metrics=every(_METRICS_SECONDS, leave_metrics),
        ):
            yield name
    finally:
        with suppress(*OUTAGES):
            await redis.delete(presence_key(service, name), _metrics_key(service, name))


async def present(redis: Redis, service: str) -> dict[str, Vitals]:
    """The processes of a service that have reported lately, by name."""
    keys = [key async for key in redis.scan_iter(presence_key(service, "*"), count=1000)]
    reports = await redis.mget(keys) if keys else []
    return {
        key.decode().rpartition(":")[2]: Vitals.model_validate_json(report)
        for key, report in zip(keys, reports, strict=True)
        if report
    }


async def announced(redis: Redis, service: str) -> Vitals | None:
    """None if no process of that service has reported lately."""
    return healthiest(await present(redis, service))


def healthiest(processes: Mapping[str, Vitals]) -> Vitals | None:
    return max(processes.values(), key=lambda one: (one.is_set_up, one.healthy), default=None)


async def metrics_of(redis: Redis, service: str, name: str) -> list[Metric]:
    text = await redis.get(_metrics_key(service, name))
    families = text_string_to_metric_families(text.decode() if isinstance(text, bytes) else "")
    return labelled(families, service=service, process=name[:8])


def _metrics_key(service: str, name: str) -> str:
    return f"annie:metrics:{service}:{name}"
