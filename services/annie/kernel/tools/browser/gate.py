"""Every request of the whole browser stops here: pages, frames, popups, workers and redirects."""

import asyncio
import base64
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from playwright.async_api import CDPSession, Error

from annie.core.fetching.guard import Forbidden, checked_url
from annie.core.fetching.proxy import Proxy
from annie.core.wire.fields import storable
from annie.kernel.tools.browser.requests import (
    NOT_REACHED,
    Request,
    Response,
    Situation,
    ruling,
    weight,
)

_Event = dict[str, Any]

_ANSWER_SECONDS = 45
_AS_TRANSFERRED = ("content-encoding", "content-length", "transfer-encoding")


@dataclass(frozen=True)
class Held:
    id: str
    request: Request


class Gate:
    def __init__(self, session: CDPSession, proxy: Proxy, allowed: Collection[str]) -> None:
        self._session = session
        self._proxy = proxy
        self._allowed = allowed
        self._sending: tuple[Held, asyncio.Future[_Event]] | None = None
        self.situation = Situation()
        self.held: list[Held] = []
        self.latest_page = ""
        """The site that a page was last asked of, after any redirects."""
        self.has_dropped = False
        """Something that the page may need in order to work."""

    async def open(self) -> None:
        self._session.on("Fetch.requestPaused", self._paused)
        await self._session.send("Fetch.enable")

    async def submission(self) -> Held | None:
        """The one held request that matters. The others are dropped."""
        self.held.sort(key=lambda one: weight(one.request, self.situation), reverse=True)
        chosen = self.held.pop(0) if self.held else None
        await self.drop_held()
        return chosen

    async def drop_held(self) -> None:
        """And hold nothing more, until she acts again."""
        self.situation = replace(self.situation, doing="looking")
        while self.held:
            await self._drop(self.held.pop())

    async def send(self, held: Held) -> Response | None:
        """None if the site may have got it, but did not answer. The page is not yet told."""
        # Chromium silently sends a request again if a connection that it has used before breaks.
        await self._proxy.shut()
        self._proxy.admit(checked_url(held.request.url, self._allowed))
        self._sending = held, (answered := asyncio.get_running_loop().create_future())
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                await self._command("continueRequest", held, interceptResponse=True)
                event = await answered
                if "responseStatusCode" in event:
                    return await self._response(held, event)
                return None if self._proxy.has_connected else Response(NOT_REACHED)
        except TimeoutError:
            return None
        finally:
            self._sending = None

    async def answer(self, held: Held, response: Response) -> None:
        await self._command(
            "fulfillRequest",
            held,
            responseCode=response.status,
            responseHeaders=[{"name": name, "value": value} for name, value in response.headers],
            body=response.body if response.is_base64 else _base64(response.body.encode()),
        )

    async def _paused(self, event: _Event) -> None:
        held = Held(event["requestId"], _request(event))
        sent, answered = self._sending or (None, None)
        if leave := _cors_leave(event):
            await self.answer(held, leave)
        elif sent is None or answered is None:
            await self._rule_on(held)
        elif held.id == sent.id and not answered.done():
            answered.set_result(event)
        else:
            await self._drop(held)  # Nothing else leaves while a submission does.

    async def _rule_on(self, held: Held) -> None:
        request = held.request
        if request.kind == "Document":
            self.latest_page = request.site
        try:
            url = checked_url(request.url, self._allowed)
        except Forbidden as reason:
            self._proxy.refusals[request.site] = str(reason)
            await self._drop(held)
            return
        match ruling(request, self.situation):
            case "pass":
                if request.kind == "Document":
                    self.situation = self.situation.after_leaving()
                self._proxy.admit(url)
                await self._command("continueRequest", held)
            case "hold":
                self.held.append(held)
            case "drop":
                await self._drop(held)

    async def _drop(self, held: Held) -> None:
        self.has_dropped |= held.request.kind in ("XHR", "Fetch", "Script")
        await self._command("failRequest", held, errorReason="Aborted")

    async def _response(self, held: Held, event: _Event) -> Response:
        read = await self._command("getResponseBody", held)  # A redirect has none.
        sent = read.get("body", "")
        body = base64.b64decode(sent) if read.get("base64Encoded") else sent.encode()
        text = storable(body.decode(errors="replace"))
        is_text = text.encode() == body
        headers = (
            (header["name"], header["value"])
            for header in event.get("responseHeaders", [])
            if header["name"].lower() not in _AS_TRANSFERRED
        )
        return Response(
            event["responseStatusCode"],
            tuple(headers),
            text if is_text else _base64(body),
            is_base64=not is_text,
        )

    async def _command(self, name: str, held: Held, **parameters: object) -> _Event:
        with suppress(Error):  # The page may have given the request up.
            return await self._session.send(f"Fetch.{name}", {"requestId": held.id, **parameters})
        return {}


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _headers(event: _Event) -> dict[str, str]:
    return {name.lower(): value for name, value in event["request"]["headers"].items()}


def _cors_leave(event: _Event) -> Response | None:
    """A preflight is answered here: it would leave before the request that it asks about."""
    headers = _headers(event)
    if "access-control-request-method" not in headers:
        return None
    granted = {
        "origin": headers.get("origin", "null"),
        "methods": headers["access-control-request-method"],
        "headers": headers.get("access-control-request-headers", ""),
        "credentials": "true",
    }
    return Response(204, tuple((f"access-control-allow-{key}", v) for key, v in granted.items()))


def _request(event: _Event) -> Request:
    request = event["request"]
    headers = _headers(event)
    parts = [entry.get("bytes", "") for entry in request.get("postDataEntries", [])]
    body = b"".join(map(base64.b64decode, parts)).decode(errors="backslashreplace")
    if request.get("hasPostData") and not (parts and all(parts)):
        body += "(data that cannot be shown)"
    return Request(
        request["method"],
        request["url"],
        event["resourceType"],
        storable(body),
        headers.get("content-type", ""),
        headers.get("origin", ""),
    )
