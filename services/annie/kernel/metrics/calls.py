"""Timing calls to language models."""

import time

from prometheus_client import Histogram

from annie.core.metrics import REGISTRY
from annie.kernel.models.protocol import Backend, Draft, Prompt, Reply

_SECONDS = Histogram(
    "annie_model_call_seconds",
    "How long calls to language models took. One is `stopped` to make way for the owner.",
    ["backend", "outcome"],
    buckets=(0.5, 2, 5, 15, 60, 180),
    registry=REGISTRY,
)


class Timed:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.name, self.model = backend.name, backend.model

    async def complete(self, prompt: Prompt, draft: Draft) -> Reply:
        began, outcome = time.perf_counter(), "stopped"
        try:
            reply = await self._backend.complete(prompt, draft)
        except Exception:
            outcome = "failed"
            raise
        else:
            outcome = "answered"
            return reply
        finally:
            _SECONDS.labels(self.name, outcome).observe(time.perf_counter() - began)

    async def is_up(self) -> bool:
        return await self._backend.is_up()

    async def close(self) -> None:
        await self._backend.close()
