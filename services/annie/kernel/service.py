"""Putting the kernel together."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from fastapi import FastAPI

from annie.core.audit import open_auditor
from annie.core.clients import ContextClient
from annie.core.clock import Clock
from annie.core.database import open_database
from annie.core.settings import Settings
from annie.core.streams import open_redis
from annie.core.web import create_app
from annie.kernel.answers.phrasing import Phraser
from annie.kernel.chat.responder import Responder
from annie.kernel.chat.routes import chat_routes
from annie.kernel.dashboard.routes import dashboard_routes, is_static
from annie.kernel.events.feed import Feed
from annie.kernel.events.routes import event_routes
from annie.kernel.health import health_routes
from annie.kernel.models.protocol import Backend
from annie.kernel.queue.routes import task_routes
from annie.kernel.queue.runner import Runner
from annie.kernel.queue.store import TaskStore

_MIGRATIONS = Path(__file__).with_name("migrations")


@asynccontextmanager
async def open_kernel(
    settings: Settings,
    clock: Clock,
    context: ContextClient,
    backends: Sequence[Backend],
    stopping: asyncio.Event,
) -> AsyncIterator[FastAPI]:
    """`stopping` ends the event feeds, which would otherwise keep the server from draining."""
    async with AsyncExitStack() as stack:
        for backend in backends:
            stack.push_async_callback(backend.close)
        pool = await stack.enter_async_context(open_database(settings, "kernel", _MIGRATIONS))
        redis = await stack.enter_async_context(open_redis(settings))
        audit = await stack.enter_async_context(open_auditor(redis, clock))
        responder = Responder(settings, context, Phraser(settings, pool, backends, audit), audit)
        store = TaskStore(pool, clock, settings.zone)
        runner = Runner(store, responder.respond, clock, settings.zone, audit)
        async with runner.running():
            yield create_app(
                "kernel",
                settings,
                health_routes(pool),
                chat_routes(runner),
                task_routes(runner, store),
                event_routes(Feed(redis, context, stopping)),
                dashboard_routes(),
                exempt=is_static,
            )
