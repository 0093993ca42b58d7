# ruff: noqa: E402
import gc

gc.disable()  # What a start makes is kept for good, and looking through it slows the start.

import asyncio

from annie.core.clients import ContextClient
from annie.core.clock import SystemClock
from annie.core.process import run_service, serving
from annie.core.settings import Settings
from annie.kernel.models.backends import configured_backends
from annie.kernel.service import open_kernel


async def main(settings: Settings, stopping: asyncio.Event) -> None:
    async with (
        ContextClient(settings) as context,
        open_kernel(
            settings, SystemClock(), context, configured_backends(settings), stopping
        ) as app,
        serving(app, settings, "kernel"),
    ):
        gc.freeze()
        gc.enable()
        await stopping.wait()


run_service("kernel", main)
