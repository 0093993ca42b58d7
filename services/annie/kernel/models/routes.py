from typing import Annotated

from fastapi import APIRouter, Query

from annie.core.errors import Refused, Unavailable
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.fields import Page
from annie.core.wire.models import Backends, BackendState, Completion, CompletionRequest, Usage
from annie.kernel.models.completions import complete
from annie.kernel.models.pool import ModelPool
from annie.kernel.models.protocol import ModelFailed
from annie.kernel.models.usage import Meter

_REFUSALS = {"no_model": 409, "budget": 429}


def model_routes(settings: Settings, pool: ModelPool, meter: Meter) -> APIRouter:
    router = create_router()

    @router.post("/v1/completions")
    async def completions(request: CompletionRequest) -> Completion:
        """A plain or structured completion at a stated priority. It gives way to a chat."""
        try:
            return await complete(pool, settings, request)
        except ModelFailed as failure:
            if status := _REFUSALS.get(failure.cause):
                raise Refused(status, str(failure)) from failure
            raise Unavailable(str(failure)) from failure

    @router.get("/v1/backends")
    async def list_backends() -> Backends:
        """The language models that are set up, and whether each is up."""
        return Backends(
            backends=[
                BackendState(name=name, model=backend.model, healthy=pool.health.is_healthy(name))
                for name, backend in pool.backends.items()
            ]
        )

    @router.get("/v1/usage")
    async def usage(page: Annotated[Page, Query()]) -> Usage:
        """Tokens and cost by day and backend, newest first."""
        return await meter.usage(page)

    return router
