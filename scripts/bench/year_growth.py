"""What the simulated year measures each month, and how its growth is judged."""

import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import psutil

from annie.core.streams import open_redis

Sample = dict[str, float]

_SEARCHES = 40
_STEADY_FROM = 1
"""The month by which all that expires in 30 days has begun to."""
_MARGIN = 1.3
_NOISE = {"rows": 40, "MB": 2, "memory MB": 30, "ms": 10, "s": 1, "entries": 50}
_BOUNDED = ("stream", "members", "redis keys", "context.events", "kernel.runs", "kernel.tasks")
_TABLES = """
    SELECT oid::regclass::text, relnamespace::regnamespace::text, pg_total_relation_size(oid)
    FROM pg_class WHERE relkind = 'r'
    AND relnamespace::regnamespace::text IN ('context', 'kernel', 'telegram', 'worker')
"""


async def sample(world: Any, day: int, questions: Sequence[str], night: dict[str, Any]) -> Sample:
    """Each name ends in its unit."""
    await world.settle()
    taken: Sample = {"day": day, "services, memory MB": psutil.Process().memory_info().rss / 1e6}
    seconds = []
    for question in questions[:_SEARCHES]:
        began = time.perf_counter()
        await world.search(question)
        seconds.append(time.perf_counter() - began)
    taken["search p50, ms"] = statistics.median(seconds) * 1000
    began_at, ended_at = (datetime.fromisoformat(night[at]) for at in ("began_at", "ended_at"))
    taken["upkeep, s"] = (ended_at - began_at).total_seconds()
    for folder in sorted(world.home.iterdir()):
        if folder.is_dir() and folder.name not in ("postgres", "redis", "run"):
            taken[f"{folder.name}/, MB"] = _size(folder) / 1e6
    await world.pool.execute("VACUUM ANALYZE")  # Autovacuum, too, goes by the real clock.
    for name, schema, size in await world.pool.fetch(_TABLES):
        taken[f"{name}, rows"] = await world.pool.fetchval(f"SELECT count(*) FROM {name}")
        taken[f"Postgres {schema}, MB"] = taken.get(f"Postgres {schema}, MB", 0) + size / 1e6
    async with open_redis(world.settings) as client:
        redis: Any = client
        taken["Redis, MB"] = (await redis.info("memory"))["used_memory"] / 1e6
        taken["redis keys, entries"] = await redis.dbsize()
        taken["members of groups, entries"] = 0
        async for key in redis.scan_iter(_type="stream"):
            taken[f"stream {key.decode()}, entries"] = await redis.xlen(key)
            for group in await redis.xinfo_groups(key):
                taken["members of groups, entries"] += group["consumers"]
    return taken


def faults(samples: Sequence[Sample]) -> Iterator[str]:
    """The data grows evenly, so the later months may add no more than the earlier did."""
    steady = samples[_STEADY_FROM:]
    if len(steady) < 3:
        yield "That is too short to judge growth."
        return
    middle = len(steady) // 2
    for name in _names(samples)[1:]:
        values, noise = [one.get(name, 0) for one in steady], _NOISE[name.rpartition(", ")[2]]
        early, late = max(values[: middle + 1]), max(values[middle + 1 :])
        if name.startswith(_BOUNDED):
            if min(values[-2:]) > early * _MARGIN + noise:
                yield f"{name} is not bounded: {early:.0f}, then {late:.0f}."
        elif name.endswith((", ms", ", s")):
            if min(values[-2:]) > early * steady[-1]["day"] / steady[middle]["day"] + noise:
                yield f"{name} grows faster than the data: {early:.1f}, then {late:.1f}."
        else:
            allowed = (early - values[0]) / middle * (len(values) - 1 - middle) * _MARGIN + noise
            if late - early > allowed:
                yield f"{name} grows faster than the data: {early:.1f}, then {late:.1f}."


def table(samples: Sequence[Sample]) -> str:
    """Without the tables that stay empty."""
    lines = []
    for name in _names(samples):
        values = [one.get(name, 0) for one in samples]
        if any(values) or name.startswith("stream"):
            digits = int(name.endswith((", MB", ", ms", ", s")))
            lines.append(f"{name:38}" + "".join(f"{value:8.{digits}f}" for value in values))
    return "\n".join(lines)


def _names(samples: Sequence[Sample]) -> list[str]:
    names = {name for one in samples for name in one} - {"day"}
    return ["day", *sorted(names, key=lambda name: name.split(", ")[::-1])]


def _size(folder: Path) -> int:
    size = 0
    for file in folder.rglob("*"):
        with suppress(FileNotFoundError):  # The index merges its files.
            size += file.stat().st_size
    return size
