"""Calling her services from a command."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from pydantic import ValidationError

from annie import Annie, AnnieError
from annie.core.addresses import WebService, service_url
from annie.core.clients import unreachable
from annie.core.errors import cause_of
from annie.core.settings import Settings


@contextmanager
def client() -> Iterator[Annie]:
    try:
        with Annie() as annie:
            yield annie
    except ValidationError as error:
        fault = error.errors()[0]
        raise AnnieError(": ".join([*map(str, fault["loc"][:1]), f"{cause_of(fault)}."])) from None


def request(
    settings: Settings, service: WebService, method: str, path: str, seconds: float = 5
) -> httpx.Response:
    """For a route that the public client has no method for."""
    try:
        return httpx.request(
            method,
            service_url(settings, service) + path,
            headers={"Authorization": f"Bearer {settings.token.get_secret_value()}"},
            timeout=seconds,
            trust_env=False,
        )
    except httpx.TransportError as error:
        raise unreachable(service) from error
