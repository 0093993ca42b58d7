import asyncio

from annie.context.search.embedder import OnnxEmbedder
from annie.context.search.model import fetch_embedding_model
from annie.context.service import open_context
from annie.core.clock import SystemClock
from annie.core.process import run_service, serving
from annie.core.settings import Settings


async def main(settings: Settings, stopping: asyncio.Event) -> None:
    embedder = OnnxEmbedder(fetch_embedding_model(settings.cache))
    async with (
        open_context(settings, SystemClock(), embedder) as app,
        serving(app, settings, "context"),
    ):
        await stopping.wait()


run_service("context", main)
