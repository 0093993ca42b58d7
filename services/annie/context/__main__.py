import asyncio
import gc
import os
import sys

from annie.core.clock import SystemClock
from annie.core.process import run_service, serving
from annie.core.settings import Settings


async def main(settings: Settings, stopping: asyncio.Event) -> None:
    # Search multiplies small matrices, which extra threads slow down. NumPy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # PyTorch's threads would spin while they wait, which on a busy machine takes seconds a text.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    from annie.context.search.extras import configured_embedder
    from annie.context.service import open_context

    # A search gives up the interpreter lock hundreds of times, and must get it back quickly from
    # a thread that is indexing.
    sys.setswitchinterval(0.0002)
    async with (
        open_context(settings, SystemClock(), configured_embedder(settings)) as app,
        serving(app, settings, "context"),
    ):
        gc.freeze()  # Or each full collection stops searches to walk everything imported.
        await stopping.wait()


run_service("context", main)
