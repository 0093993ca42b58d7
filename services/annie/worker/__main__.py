import asyncio

from annie.core.clients import ContextClient
from annie.core.clock import SystemClock
from annie.core.process import run_service
from annie.core.settings import Settings
from annie.worker.service import open_worker


async def main(settings: Settings, stopping: asyncio.Event) -> None:
    async with ContextClient(settings) as context, open_worker(settings, SystemClock(), context):
        await stopping.wait()


run_service("worker", main)
