"""Passing a call through to voice, so that the page has one origin."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import EXTERNAL_CLOSE_CODES, CloseCode

from annie.core.addresses import service_url
from annie.core.clients import unreachable
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.talk import PROTOCOL


def talk_routes(settings: Settings) -> APIRouter:
    router = create_router()

    @router.websocket("/v1/talk")
    async def talk(page: WebSocket) -> None:
        await page.accept(PROTOCOL if PROTOCOL in page.scope["subprotocols"] else None)
        code, reason = int(CloseCode.INTERNAL_ERROR), str(unreachable("voice"))
        with suppress(OSError, WebSocketException):
            async with _dial(settings) as voice:
                await _relay(page, voice)
            if voice.close_code in EXTERNAL_CLOSE_CODES and voice.close_reason:
                code, reason = voice.close_code, voice.close_reason
        with suppress(WebSocketDisconnect, RuntimeError):  # The page may have gone first.
            await page.close(code, reason)

    return router


def _dial(settings: Settings) -> connect:
    return connect(
        f"ws{service_url(settings, 'voice').removeprefix('http').rstrip('/')}/v1/talk",
        additional_headers={"Authorization": f"Bearer {settings.token.get_secret_value()}"},
        compression=None,
        proxy=None,
        open_timeout=5,
        close_timeout=2,
    )


async def _relay(page: WebSocket, voice: ClientConnection) -> None:
    async def upward() -> None:
        with suppress(ConnectionClosed):
            while (message := await page.receive())["type"] == "websocket.receive":
                await voice.send(message.get("text") or message.get("bytes") or b"")
        await voice.close()

    async with asyncio.TaskGroup() as group:
        sending = group.create_task(upward())
        with suppress(ConnectionClosed, WebSocketDisconnect, RuntimeError):
            async for frame in voice:
                await (page.send_text(frame) if isinstance(frame, str) else page.send_bytes(frame))
        sending.cancel()
