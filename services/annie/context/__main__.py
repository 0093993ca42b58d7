import asyncio
import sys

from annie.context.search.extras import configured_embedder
from annie.context.service import open_context
from annie.core.clock import SystemClock
from annie.core.process import run_service, serving
from annie.core.settings import Settings


async def main(settings: Settings, stopping: asyncio.Event) -> None:
    # A search gives up the interpreter lock hundreds of times, and must get it back quickly from
    # a thread that is indexing.
    sys.setswitchinterval(0.0002)
    embedder = configured_embedder(settings)
    async with (
        open_context(settings, SystemClock(), embedder) as app,
        serving(app, settings, "context"),
    ):
        await stopping.wait()


run_service("context", main)
