"""`/metrics`, for Prometheus, and the counting of requests."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import cache
from http import HTTPMethod
from itertools import chain

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Counter, Histogram, Metric, generate_latest
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from annie.core.metrics import REGISTRY, labelled
from annie.core.outages import OUTAGES

Source = Callable[[], Awaitable[Iterable[Metric]]]
"""Reads figures from a store at the time of the scrape."""

_PATIENCE_SECONDS = 3
_METHODS = frozenset(HTTPMethod)
_SOCKET_STATUSES = {"websocket.accept": 101, "websocket.close": 403}


@cache
def _meters(service: str) -> tuple[Counter, Histogram]:
    """Each service has its own, even where one process runs several."""
    labels, buckets = ["method", "route"], (0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60)
    counted, timed = "Requests, by their route's template.", "How long a reply took to begin."
    return (
        Counter("annie_requests", counted, [*labels, "status"], registry=None),
        Histogram("annie_request_seconds", timed, labels, buckets=buckets, registry=None),
    )


class CountRequests:
    """It counts once the reply has gone, so nobody waits for it."""

    def __init__(self, app: ASGIApp, service: str) -> None:
        self._app = app
        self._requests, self._seconds = _meters(service)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status, seconds = time.perf_counter(), 0, 0.0

        async def send_and_note(message: Message) -> None:
            nonlocal status, seconds
            if not status:
                status = message.get("status") or _SOCKET_STATUSES.get(message["type"], 0)
                seconds = time.perf_counter() - began
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        finally:
            # Never the path, which can hold the Omi secret, an id or a name.
            route = getattr(scope.get("route"), "path", "none")
            method = scope.get("method", "GET")
            labels = method if method in _METHODS else "OTHER", route
            self._requests.labels(*labels, status or 500).inc()
            self._seconds.labels(*labels).observe(seconds or time.perf_counter() - began)


def add_metrics(router: APIRouter, service: str, *sources: Source) -> None:
    @router.get("/metrics", response_class=PlainTextResponse)
    async def metrics() -> Response:
        """Counts and timings in Prometheus's format. They hold no content."""
        read = await asyncio.gather(*map(_read, sources))
        counted = (source.collect() for source in (REGISTRY, *_meters(service)))
        families = labelled(chain(*counted, *read), service=service)
        text = await asyncio.to_thread(generate_latest, _Merged(families))
        return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)


async def _read(source: Source) -> Iterable[Metric]:
    """When a store is down, the other figures matter most."""
    with suppress(*OUTAGES):
        return await asyncio.wait_for(source(), _PATIENCE_SECONDS)
    return []


class _Merged:
    """The format allows each family once, and several processes report the same ones."""

    def __init__(self, families: Iterable[Metric]) -> None:
        self._families: dict[str, Metric] = {}
        for family in families:
            if (first := self._families.setdefault(family.name, family)) is not family:
                first.samples += family.samples

    def collect(self) -> Iterable[Metric]:
        return self._families.values()
