"""Asking every part at once. None is taken to be on this machine."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import TypeVar

from redis.asyncio import Redis

from annie.core.clients.base import Client
from annie.core.database import Pool
from annie.core.errors import AnnieError
from annie.core.outages import OUTAGES
from annie.core.presence import healthiest, present
from annie.core.settings import Settings
from annie.core.vitals import last_failure
from annie.core.wire.status import HomeStatus, ServiceStatus

Result = TypeVar("Result")

_PATIENCE_SECONDS = 3


async def survey(
    settings: Settings, pool: Pool, redis: Redis, clients: Sequence[Client]
) -> HomeStatus:
    others = asyncio.gather(
        *(_web_service(settings, client) for client in clients),
        *(_portless_service(settings, redis, name) for name in ("worker", "telegram")),
        _server("postgres", pool.fetchval("SELECT 1")),
        _server("redis", redis.ping()),
    )
    services, last_at = await asyncio.gather(others, _last_from_telegram(pool))
    return HomeStatus(
        services=[ServiceStatus(name="kernel", state="up"), *services],
        telegram_last_at=last_at and last_at.astimezone(settings.zone),
    )


async def _web_service(settings: Settings, client: Client) -> ServiceStatus:
    name = client.service
    try:
        health = await _soon(client.health())
    except TimeoutError:
        note = f"It gave no answer in {_PATIENCE_SECONDS} seconds."
    except AnnieError as error:
        note = last_failure(settings.home, name) or str(error)
    except ValueError:
        note = "Something else answers at its address."
    else:
        return ServiceStatus(name=name, state="up", pending=health.pending)
    return ServiceStatus(name=name, state="down", note=note)


async def _portless_service(settings: Settings, redis: Redis, name: str) -> ServiceStatus:
    try:
        processes = await _soon(present(redis, name))
    except OUTAGES:
        return ServiceStatus(name=name, state="unknown", note="It reports through Redis.")
    if (vitals := healthiest(processes)) is None:
        note = last_failure(settings.home, name) or "It is not running. Start it with `annie up`."
        return ServiceStatus(name=name, state="down", note=note)
    shared = f"{len(processes)} processes share the work." if len(processes) > 1 else None
    return ServiceStatus(name=name, state=vitals.state, note=vitals.note or shared)


async def _server(name: str, probe: Awaitable[object]) -> ServiceStatus:
    try:
        await _soon(probe)
    except OUTAGES:
        return ServiceStatus(name=name, state="down", note="It does not answer.")
    return ServiceStatus(name=name, state="up")


async def _last_from_telegram(pool: Pool) -> datetime | None:
    with suppress(*OUTAGES):
        latest: datetime | None = await _soon(
            pool.fetchval("SELECT max(created_at) FROM tasks WHERE channel = 'telegram'")
        )
        return latest
    return None


async def _soon(reply: Awaitable[Result]) -> Result:
    return await asyncio.wait_for(reply, _PATIENCE_SECONDS)
