import asyncio
from importlib import import_module

from fastapi import APIRouter, WebSocket

from annie.core.web import create_router
from annie.core.wire.talk import PROTOCOL
from annie.voice.talk.parts import Parts


def talk_routes(parts: Parts) -> APIRouter:
    router = create_router()
    # In order, or a page that gave up on a slow start could hang up the one that came after it.
    opening = asyncio.Lock()

    @router.websocket("/v1/talk")
    async def talk(socket: WebSocket) -> None:
        await socket.accept(PROTOCOL if PROTOCOL in socket.scope["subprotocols"] else None)
        async with opening:
            await asyncio.to_thread(_import_pipeline)
            from annie.voice.talk.pipeline.call import Call

            await (call := Call(parts, socket)).prepare()
        await call.run()

    return router


def _import_pipeline() -> None:
    from loguru import logger

    logger.remove()  # Pipecat logs frames, words and all, and begins as it is imported.
    logger.disable("pipecat")
    import_module("annie.voice.talk.pipeline.call")
