import asyncio
import os

from annie.core.clients import ContextClient, KernelClient
from annie.core.clock import SystemClock
from annie.core.process import run_service
from annie.core.settings import Settings
from annie.worker.service import open_worker
from annie.worker.understanding.grammar import fetch_parser, load_parser


async def main(settings: Settings, stopping: asyncio.Event) -> None:
    parser = load_parser(await asyncio.to_thread(fetch_parser, settings.cache))
    os.nice(10)  # From here nobody is waiting on it, so searches and speech go first.
    async with (
        ContextClient(settings) as context,
        KernelClient(settings) as kernel,
        open_worker(settings, SystemClock(), context, kernel, parser),
    ):
        await stopping.wait()


run_service("worker", main)
