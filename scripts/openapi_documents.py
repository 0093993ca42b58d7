"""The services' OpenAPI documents, made without starting them."""

import importlib
import inspect
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

from fastapi import APIRouter, FastAPI
from fastapi.routing import APIRoute

import annie

_MAKER = re.compile(r"^def (\w+_routes)\(", re.MULTILINE)


def document(**prefixes: str) -> dict[str, Any]:
    """One document for the named services, with each one's paths under its prefix."""
    app = FastAPI()
    for service, prefix in prefixes.items():
        for router in _routers(service):
            app.include_router(router, prefix=prefix)
    return app.openapi()


@cache
def whole_document(service: str) -> dict[str, Any]:
    """With the routes that only the other services call, and without the dashboard's pages."""
    app = FastAPI(title=f"Annie {service}")
    for route in (route for router in _routers(service) for route in router.routes):
        if isinstance(route, APIRoute) and route.name != "page":
            route.include_in_schema = True
            app.router.routes.append(route)
    return app.openapi()


def _routers(service: str) -> Iterator[APIRouter]:
    """Every function named `*_routes` makes routers, and needs none of its parts to do so."""
    root = Path(annie.__file__).parent
    for file in sorted((root / service).rglob("*.py")):
        if names := _MAKER.findall(file.read_text(encoding="utf-8")):
            module = importlib.import_module(".".join(file.relative_to(root.parent).parts)[:-3])
            for make in (getattr(module, name) for name in sorted(names)):
                made = make(*(MagicMock() for _ in inspect.signature(make).parameters))
                yield from made if isinstance(made, list) else [made]
