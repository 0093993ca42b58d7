"""The HTTP behaviour that every service shares: auth, limits, JSON bodies and errors."""

import json
import warnings
from collections.abc import Callable, Coroutine, Sequence
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.params import Form
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic.warnings import UnsupportedFieldAttributeWarning
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware

from annie.core.addresses import WebService
from annie.core.auth import Exemption, RequireToken, response_to
from annie.core.errors import Refused, Unavailable, aside, cause_of
from annie.core.outages import OUTAGES
from annie.core.scraping import CountRequests
from annie.core.settings import Settings
from annie.core.wire.fields import storable

_PAST_A_LIMIT = {"too_long", "string_too_long"}

# FastAPI silences it too, but not for the wire models, which are built when first used.
warnings.filterwarnings("ignore", category=UnsupportedFieldAttributeWarning)


def create_app(
    service: WebService,
    settings: Settings,
    *routers: APIRouter,
    exempt: Exemption = lambda _: False,
    doors: Sequence[Middleware] = (),
) -> FastAPI:
    """A request passes `doors` before its token is looked at."""
    app = FastAPI(
        title=f"Annie {service}",
        version=version("annie"),
        docs_url=None,
        redoc_url=None,
        middleware=[
            Middleware(CountRequests, service),
            *doors,
            Middleware(RequireToken, settings, service, exempt),
        ],
        # Traces would record paths and query strings, which hold a secret and people's questions.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for router in routers:
        app.router.routes += router.routes  # `include_router` would build each route again.
    app.add_exception_handler(RequestValidationError, _invalid)
    app.add_exception_handler(Refused, _refused)
    for outage in OUTAGES:
        app.add_exception_handler(outage, _unavailable)
    return app


def create_router(max_body: int = 1_000_000) -> APIRouter:
    """Routes that read a JSON body whatever its content type, and refuse one past `max_body`."""

    class Route(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle = super().get_route_handler()
            takes_json = self.body_field and not isinstance(self.body_field.field_info, Form)

            async def handle_within_limit(request: Request) -> Response:
                if takes_json:
                    MutableHeaders(scope=request.scope)["content-type"] = "application/json"
                return await handle(_LimitedRequest(request, max_body))

            return handle_within_limit

    return APIRouter(route_class=Route)


class _LimitedRequest(Request):
    def __init__(self, request: Request, max_body: int) -> None:
        too_large = HTTPException(413, f"The body is too large: the limit is {max_body:,} bytes.")
        if int(request.headers.get("content-length", 0)) > max_body:
            raise too_large
        received = 0

        async def receive() -> Any:
            nonlocal received
            message = await request.receive()
            received += len(message.get("body", b""))
            if received > max_body:
                raise too_large
            return message

        super().__init__(request.scope, receive)

    async def json(self) -> Any:
        try:
            return json.loads(await self.body())
        except ValueError as error:
            raise HTTPException(400, f"The body is not valid JSON: {error}") from None
        except RecursionError:
            raise HTTPException(400, "The body's JSON is nested too deeply.") from None


async def _invalid(_request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    faults = error.errors()
    detail = "; ".join(
        f"{'.'.join(map(str, fault['loc'][1:])) or fault['loc'][0]}: {cause_of(fault)}"
        for fault in faults[:5]
    )
    status = 413 if any(fault["type"] in _PAST_A_LIMIT for fault in faults) else 422
    return JSONResponse({"detail": storable(detail)}, status)


async def _refused(_request: Request, error: Exception) -> Response:
    assert isinstance(error, Refused)
    return response_to(error)


async def _unavailable(_request: Request, error: Exception) -> Response:
    detail = f"Storage is not available{aside(error)}. Try again; see `annie status`."
    return JSONResponse(
        {"detail": str(error) if isinstance(error, Unavailable) else detail},
        503,
        {"Retry-After": "1"},
    )
